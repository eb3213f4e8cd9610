% net = newgrnn(P, T, spread)
%
% A generalised regression network. Its output is a mean of the targets, in which a sample at the
% distance spread (1) counts half. Far from all samples it is 0.
function net = newgrnn(P, T, spread = 1)
  p = shallownet.radial('Generalized Regression Neural Network', 'newgrnn', P, T, spread);
  [p.layerWeights{2, 1}.weightFcn, p.biasConnect(2)] = deal('normprod', false);
  net = network(shallownet.conform(p));
end
