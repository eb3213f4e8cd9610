% watchoff(h) gives a figure, by default the current one, its usual pointer again.
function watchoff(handle = get(0, 'currentfigure'))
  set(handle, 'pointer', 'arrow');
end
