% h = plotwb(net) draws each layer's biases and weights as hintonwb does.
function varargout = plotwb(net, varargin)
  p = shallownet.unwrap(net);
  varargout(1:nargout) = {shallownet.canvas()};
  for i = 1:p.numLayers
    subplot(1, p.numLayers, i);
    hintonwb([p.IW{i, :}, p.LW{i, :}], p.b{i});
    title(sprintf('Layer %d', i));
  end
end
