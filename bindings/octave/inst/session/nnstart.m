% nnstart warns that there is no such window here, and lets the script go on.
function nnstart(varargin)
  shallownet.no_window('nnstart');
end
