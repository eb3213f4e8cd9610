% Says that one of the toolbox's windows is lacking. Nothing that follows can depend on it, so the script goes on.
function no_window(name)
  warning('shallownet:window', 'shallownet lacks the window that %s opens', name);
end
