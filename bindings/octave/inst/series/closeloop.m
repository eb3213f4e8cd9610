% [net, Xi, Ai] = closeloop(net, Xi, Ai)
%
% Replaces each input that stands for an output by a connection from that output, so that the network
% predicts from its own predictions. The delay states Xi and Ai are converted to suit. See openloop.
function [net, Xi, Ai] = closeloop(net, Xi = {}, Ai = {})
  open = p = shallownet.unwrap(net);
  layers = find(cellfun(@(port) ~isempty(port.feedbackInput), p.outputs));
  fed = shallownet.each(p.outputs(layers), 'feedbackInput');
  for k = 1:numel(layers)
    [i, j, to] = deal(layers(k), fed(k), p.inputConnect(:, fed(k)));
    [p.layerConnect(to, i), p.LW(to, i)] = deal(true, p.IW(to, j));
    p.layerWeights(to, i) = shallownet.delayed(p.inputWeights(to, j), p.outputs{i}.feedbackDelay);
    [p.outputs{i}.feedbackInput, p.outputs{i}.feedbackMode] = deal([], 'closed');
  end
  kept = setdiff(1:p.numInputs, fed);
  [p.numInputs, p.inputs, p.inputConnect] = deal(numel(kept), p.inputs(kept, :), p.inputConnect(:, kept));
  [p.inputWeights, p.IW] = deal(p.inputWeights(:, kept), p.IW(:, kept));
  p = shallownet.conform(p);
  net = network(p);

  if nargout > 1
    count = max([1, cellfun('size', [Xi(:); Ai(:)], 2)']);
    Xi = shallownet.latest(Xi, shallownet.sizes(open.inputs), count, max(open.numInputDelays, p.numLayerDelays));
    Ai = shallownet.latest(Ai, shallownet.sizes(p.layers), count, p.numLayerDelays);
    for k = 1:numel(layers)
      processed = @(X) shallownet.apply(p.outputs{layers(k)}, X);
      Ai(layers(k), :) = cellfun(processed, Xi(fed(k), end - columns(Ai) + 1:end), 'UniformOutput', false);
    end
    Xi = Xi(kept, end - p.numInputDelays + 1:end);
  end
end
