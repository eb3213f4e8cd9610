% [dW, LS] = learngd(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% Gradient descent, dW = LP.lr*gW, where gW points downhill. Unused arguments may be [].
function [dW, LS] = learngd(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(given.LP.lr * given.gW, given.LS);
end
