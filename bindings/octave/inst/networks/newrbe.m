% net = newrbe(P, T, spread)
%
% A radial basis network with a neuron at every sample, which it therefore fits exactly. A neuron
% gives 0.5 at the distance spread (1).
function net = newrbe(P, T, spread = 1)
  net = network(shallownet.radial('Radial Basis Network, Exact', 'newrbe', P, T, spread));
end
