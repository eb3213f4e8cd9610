% [W, b, epochs, errors] = trainp(W, b, P, T, [show epochs])
%
% Version 2's perceptron rule, with the changes summed over all samples. It takes at most 100 epochs by default.
function varargout = trainp(W, b, varargin)
  varargout = shallownet.train_matrices('trainb', {'show', 1; 'epochs', 100}, [{W, b, 'hardlim'}, varargin], 'learnp');
end
