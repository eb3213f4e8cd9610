% [W1, b1, ..., epochs, record] = trainbpx(W1, b1, F1, ..., P, T, [show epochs goal lr lr_inc lr_dec mc max_perf_inc])
%
% Version 2's traingdx. The record has the errors and, beneath them, the rates. See trainbp.
function varargout = trainbpx(varargin)
  varargout = shallownet.train_matrices('traingdx', {'show', 25; 'epochs', 1000; 'goal', 0.02; 'lr', 0.01; 'lr_inc', 1.05
                                                     'lr_dec', 0.7; 'mc', 0.9; 'max_perf_inc', 1.04}, varargin);
end
