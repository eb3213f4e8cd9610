% net = newpnn(P, T, spread)
%
% A probabilistic network. T has a row for each class, as from ind2vec. Each sample votes for its
% class, by half at the distance spread (0.1), and the output marks the class with the most.
function net = newpnn(P, T, spread = 0.1)
  p = shallownet.radial('Probabilistic Neural Network', 'newpnn', P, T, spread);
  [p.layers{2}.transferFcn, p.biasConnect(2)] = deal('compet', false);
  net = network(shallownet.conform(p));
end
