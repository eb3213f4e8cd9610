% [dW, LS] = learnpn(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
% [dW, db] = learnpn(P, E)
%
% The perceptron rule with each column p of P divided by sqrt(1 + p'*p), so that no outlier dominates.
function [dW, LS] = learnpn(varargin)
  [dW, LS] = shallownet.learn(@(P, E, ~) E * (P ./ sqrt(1 + sumsq(P, 1)))', varargin{:});
end
