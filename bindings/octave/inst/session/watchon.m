% h = watchon() gives the current figure a busy pointer. See watchoff.
function varargout = watchon()
  handle = get(0, 'currentfigure');
  set(handle, 'pointer', 'watch');
  varargout(1:nargout) = {handle};
end
