% A chain of layers from version 2's arguments W1, b1, F1, W2, ..., and the arguments after them.
function [net, rest] = from_matrices(given)
  count = nnz(cellfun('ischar', given));
  if count == 0 || numel(given) < 3 * count || ~iscellstr(given(3:3:3 * count))
    error('shallownet:input', 'expected weights, biases and the name of a transfer function for each layer');
  end
  [layers, rest] = deal(reshape(given(1:3 * count), 3, count), given(3 * count + 1:end));
  net = newff(repmat([-1 1], columns(layers{1}), 1), cellfun('size', layers(1, :), 1), layers(3, :), 'trainlm', '', 'sse');
  net.IW{1} = layers{1};
  for i = 2:count
    net.LW{i, i - 1} = layers{1, i};
  end
  net.b = layers(2, :);
end
