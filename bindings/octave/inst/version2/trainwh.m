% [W, b, epochs, errors] = trainwh(W, b, P, T, [show epochs goal lr])
%
% Version 2's Widrow-Hoff rule, with the changes summed over all samples. The rate defaults to maxlinlr's.
function varargout = trainwh(W, b, P, varargin)
  table = {'show', 25; 'epochs', 100; 'goal', 0.02; 'lr', maxlinlr(P, 'bias')};
  varargout = shallownet.train_matrices('trainb', table, [{W, b, 'purelin', P}, varargin], 'learnwh');
end
