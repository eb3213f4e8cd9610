% [dW, LS] = learnwh(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
% [dW, db] = learnwh(P, E, lr)
%
% The Widrow-Hoff rule, dW = LP.lr*E*P'. Unused arguments may be []. For a bias, P is ones.
function [dW, LS] = learnwh(varargin)
  [dW, LS] = shallownet.learn(@(P, E, lr) lr * E * P', varargin{:});
end
