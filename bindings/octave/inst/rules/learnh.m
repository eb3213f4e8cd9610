% [dW, LS] = learnh(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% Hebb's rule, dW = LP.lr*A*P'. Unused arguments may be [].
function [dW, LS] = learnh(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(given.LP.lr * given.A * given.P', given.LS);
end
