% [W1, b1, ..., epochs, record] = trainbpa(W1, b1, F1, ..., P, T, [show epochs goal lr lr_inc lr_dec max_perf_inc])
%
% Version 2's traingda. See trainbpx.
function varargout = trainbpa(varargin)
  varargout = shallownet.train_matrices('traingda', {'show', 25; 'epochs', 100; 'goal', 0.02; 'lr', 0.01; 'lr_inc', 1.05
                                                     'lr_dec', 0.7; 'max_perf_inc', 1.04}, varargin);
end
