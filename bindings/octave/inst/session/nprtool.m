% nprtool warns that there is no such window here, and lets the script go on.
function nprtool(varargin)
  shallownet.no_window('nprtool');
end
