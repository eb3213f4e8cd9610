% nftool warns that there is no such window here, and lets the script go on.
function nftool(varargin)
  shallownet.no_window('nftool');
end
