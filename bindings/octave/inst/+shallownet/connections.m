% The settings of each bias and weight matrix that is connected: layer by layer, the bias first. owners
% says to which of them each weight belongs, in the engine's order.
function [settings, owners] = connections(p)
  connected = [p.biasConnect, p.inputConnect, p.layerConnect]';
  settings = [p.biases, p.inputWeights, p.layerWeights]'(connected)(:)';
  if nargout > 1
    parts = [p.b, p.IW, p.LW]';
    places = find(connected);
    for k = 1:numel(places)
      parts{places(k)}(:) = k;
    end
    [p.b, p.IW, p.LW] = deal(parts(1, :)', parts(2:p.numInputs + 1, :)', parts(p.numInputs + 2:end, :)');
    owners = shallownet.flatten(p);
  end
end
