% [net, Xi, Ai] = openloop(net, Xi, Ai)
%
% Undoes closeloop: each output that is fed back becomes a further input.
function [net, Xi, Ai] = openloop(net, Xi = {}, Ai = {})
  closed = p = shallownet.unwrap(net);
  layers = find(cellfun(@(port) strcmp(port.feedbackMode, 'closed'), p.outputs));
  for i = layers
    j = ++p.numInputs;
    [p.inputConnect(:, j), p.IW(:, j), p.inputWeights(:, j)] = deal(false, p.LW(:, i), p.layerWeights(:, i));
    p = shallownet.rerouted(p, false, i, j);
    [p.outputs{i}.feedbackInput, p.outputs{i}.feedbackMode] = deal(j, 'open');
  end
  p = shallownet.conform(p);
  net = network(p);

  if nargout > 1
    count = max([1, cellfun('size', [Xi(:); Ai(:)], 2)']);
    Xi = shallownet.latest(Xi, shallownet.sizes(closed.inputs), count, p.numInputDelays);
    Ai = shallownet.latest(Ai, shallownet.sizes(p.layers), count, max(p.numInputDelays, closed.numLayerDelays));
    for i = layers
      raw = @(A) shallownet.reverse(p.outputs{i}, A);
      Xi(end + 1, :) = cellfun(raw, Ai(i, end - columns(Xi) + 1:end), 'UniformOutput', false);
    end
    Ai = Ai(:, end - p.numLayerDelays + 1:end);
  end
end
