% A radial basis network with the given centres, whose output layer has the least squared error.
function net = fit_radial(name, P, T, centres, spread)
  p = shallownet.radial(name, P, centres, spread, rows(T));
  hidden = radbas(dist(p.IW{1}, P) .* p.b{1});
  neurons = __shallownet__('solve', struct('inputs', hidden, 'targets', T))';
  [p.LW{2, 1}, p.b{2}] = deal(neurons(:, 1:end - 1), neurons(:, end));
  net = network(p);
end
