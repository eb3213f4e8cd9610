% net = perceptron(TF, LF)
%
% A perceptron with zero weights, which train corrects after each sample. TF is 'hardlim' (the
% default) or 'hardlims', and LF is 'learnp' (the default) or 'learnpn'.
function net = perceptron(varargin)
  [transferFcn, learnFcn] = shallownet.with_defaults(varargin, 'hardlim', 'learnp');
  p = shallownet.chained('Perceptron', 0, {transferFcn}, 'initwb', learnFcn);
  net = network(shallownet.put(shallownet.put(p, 'trainFcn', 'trainc'), 'performFcn', 'mae'));
end
