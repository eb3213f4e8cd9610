% [net, Xi, Ai] = closeloop(net, Xi, Ai)
%
% Replaces each input that stands for an output by a connection from that output, so that the network
% predicts from its own predictions. The delay states Xi and Ai are converted to suit. See openloop.
function [net, Xi, Ai] = closeloop(net, Xi = {}, Ai = {})
  open = p = shallownet.unwrap(net);
  layers = find(cellfun(@(port) ~isempty(port.feedbackInput), p.outputs));
  fed = shallownet.each(p.outputs(layers), 'feedbackInput');
  % From the last input to the first, so that those still to come keep their numbers.
  [~, order] = sort(fed, 'descend');
  for k = order
    i = layers(k);
    p = shallownet.rerouted(p, true, i, fed(k));
    [p.outputs{i}.feedbackInput, p.outputs{i}.feedbackMode] = deal([], 'closed');
  end
  kept = 1:open.numInputs;
  kept(fed) = [];
  p.inputs = p.inputs(kept, :);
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
