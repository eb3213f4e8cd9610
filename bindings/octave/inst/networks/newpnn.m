% net = newpnn(P, T, spread)
%
% A probabilistic network. T has a row for each class, as from ind2vec. Each sample votes for its
% class, by half at the distance spread (0.1), and the output marks the class with the most.
function net = newpnn(P, T, spread = 0.1)
  [P, T] = shallownet.samples(P, T);
  p = shallownet.radial('Probabilistic Neural Network', P, P, spread, rows(T));
  [p.layers{2}.transferFcn, p.LW{2, 1}, p.biasConnect(2)] = deal('compet', T, false);
  net = network(shallownet.conform(p));
end
