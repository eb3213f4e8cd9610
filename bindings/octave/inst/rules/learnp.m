% [dW, LS] = learnp(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
% [dW, db] = learnp(P, E)
%
% The perceptron rule, dW = E*P'. Unused arguments may be []. For a bias, P is ones.
function [dW, LS] = learnp(varargin)
  [dW, LS] = shallownet.learn(@(P, E, ~) E * P', varargin{:});
end
