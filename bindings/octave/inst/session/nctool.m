% nctool warns that there is no such window here, and lets the script go on.
function nctool(varargin)
  shallownet.no_window('nctool');
end
