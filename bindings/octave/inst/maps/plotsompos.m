% h = plotsompos(net, X) plots a map's first two weights, with neighbours joined, over the samples X.
function varargout = plotsompos(net, X = [])
  varargout(1:nargout) = {shallownet.canvas()};
  X = shallownet.sequence(X);
  X(end + 1:2, :) = 0;
  plot(X(1, :), X(2, :), '.', 'color', [0.3 0.7 0.3]);
  hold('on');
  plotsom(net.IW{1}(:, 1:min(end, 2)), net.layers{1}.distances);
  hold('off');
  title('Weight positions');
end
