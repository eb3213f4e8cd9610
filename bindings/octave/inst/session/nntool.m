% nntool warns that there is no such window here, and lets the script go on.
function nntool(varargin)
  shallownet.no_window('nntool');
end
