% h = plotsomplanes(net) draws a map once for each input, darker where the weight from that is greater.
function varargout = plotsomplanes(net)
  varargout(1:nargout) = {shallownet.canvas()};
  W = net.IW{1};
  across = ceil(sqrt(columns(W)));
  for k = 1:columns(W)
    subplot(ceil(columns(W) / across), across, k);
    shallownet.draw_map(net, W(:, k)', sprintf('Weights from input %d', k));
  end
end
