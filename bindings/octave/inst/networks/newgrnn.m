% net = newgrnn(P, T, spread)
%
% A generalised regression network. Its output is a mean of the targets, in which a sample at the
% distance spread (1) counts half. Far from all samples it is 0.
function net = newgrnn(P, T, spread = 1)
  [P, T] = shallownet.samples(P, T);
  p = shallownet.radial('Generalized Regression Neural Network', P, P, spread, rows(T));
  [p.layerWeights{2, 1}.weightFcn, p.LW{2, 1}, p.biasConnect(2)] = deal('normprod', T, false);
  net = network(shallownet.conform(p));
end
