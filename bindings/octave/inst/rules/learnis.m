% [dW, LS] = learnis(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% The instar rule, dw = LP.lr*a*(p' - w). It can be called, but cannot be a learnFcn.
function [dW, LS] = learnis(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(shallownet.towards(given, given.LP.lr * given.A), given.LS);
end
