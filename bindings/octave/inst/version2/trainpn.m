% [W, b, epochs, errors] = trainpn(W, b, P, T, [show epochs]) is as trainp, by learnpn.
function varargout = trainpn(W, b, varargin)
  varargout = shallownet.train_matrices('trainb', {'show', 1; 'epochs', 100}, [{W, b, 'hardlim'}, varargin], 'learnpn');
end
