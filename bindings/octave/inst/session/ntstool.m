% ntstool warns that there is no such window here, and lets the script go on.
function ntstool(varargin)
  shallownet.no_window('ntstool');
end
