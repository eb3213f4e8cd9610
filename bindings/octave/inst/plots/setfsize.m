% setfsize(width, height) sizes the current figure, in pixels.
function setfsize(width, height = width)
  position = get(gcf(), 'position');
  set(gcf(), 'position', [position(1:2), width, height]);
end
