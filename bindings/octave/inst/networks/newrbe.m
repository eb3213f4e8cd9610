% net = newrbe(P, T, spread)
%
% A radial basis network with a neuron at every sample, which it therefore fits exactly. A neuron
% gives 0.5 at the distance spread (1).
function net = newrbe(P, T, spread = 1)
  [P, T] = shallownet.samples(P, T);
  net = shallownet.fit_radial('Radial Basis Network, Exact', P, T, P, spread);
end
