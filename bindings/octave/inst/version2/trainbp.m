% [W1, b1, ..., epochs, errors] = trainbp(W1, b1, F1, ..., P, T, [show epochs goal lr])
%
% Version 2's gradient descent on the sum of squared errors. What is NaN or absent from the last
% argument is taken from [25 100 0.02 0.01].
function varargout = trainbp(varargin)
  varargout = shallownet.train_matrices('traingd', {'show', 25; 'epochs', 100; 'goal', 0.02; 'lr', 0.01}, varargin);
end
