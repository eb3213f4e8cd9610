% [W1, b1, ..., epochs, errors] = trainbpm(W1, b1, F1, ..., P, T, [show epochs goal lr mc max_perf_inc])
%
% Version 2's descent with momentum, which undoes a step that raises the error too much. See trainbp.
function varargout = trainbpm(varargin)
  varargout = shallownet.train_matrices('traingdx', {'show', 25; 'epochs', 100; 'goal', 0.02; 'lr', 0.01; 'mc', 0.9
                                                     'max_perf_inc', 1.04; 'lr_inc', 1; 'lr_dec', 1}, varargin);
end
