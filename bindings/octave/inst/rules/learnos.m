% [dW, LS] = learnos(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% The outstar rule, dw = LP.lr*(a - w)*p. It can be called, but cannot be a learnFcn.
function [dW, LS] = learnos(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(given.LP.lr * (given.A * given.P' - given.W .* sum(given.P, 2)'), given.LS);
end
