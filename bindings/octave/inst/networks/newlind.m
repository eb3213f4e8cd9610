% net = newlind(P, T, Pi)
%
% The linear layer with the least squared error. Pi holds the inputs before a sequence, oldest
% first, and gives the layer that many delays.
function net = newlind(P, T, Pi = {})
  [~, history] = shallownet.sequence(Pi);
  net = linearlayer(0:history.steps * ~isempty(Pi));
  [p, data] = shallownet.prepare(shallownet.unwrap(net), 'chain', struct('P', {P}, 'T', {T}, 'Pi', {Pi}));
  neurons = zeros(rows(data.inputs) + 1, rows(data.targets));
  % Targets that are known for the same samples are solved together.
  [patterns, ~, groups] = unique(data.weights > 0, 'rows');
  for k = 1:rows(patterns)
    known = patterns(k, :);
    request = struct('inputs', data.inputs(:, known), 'targets', data.targets(groups == k, known));
    neurons(:, groups == k) = __shallownet__('solve', request);
  end
  p.internal.rows = columns(data.inputs);
  net = network(shallownet.store(p, 'chain', neurons(:)));
end
