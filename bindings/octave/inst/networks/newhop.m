% net = newhop(T)
%
% A Hopfield network that rests at each column of T, whose entries are 1 or -1. See sim.
function net = newhop(T)
  neurons = __shallownet__('hopfield', struct('patterns', shallownet.sequence(T)))';
  p = shallownet.blank(0, 1, true, [], true, true);
  p.name = 'Hopfield Network';
  [p.layers{1}.size, p.layers{1}.transferFcn, p.layerWeights{1}.delays] = deal(rows(neurons), 'satlins', 1);
  p = shallownet.conform(p);
  [p.LW{1}, p.b{1}] = deal(neurons(:, 1:end - 1), neurons(:, end));
  net = network(p);
end
