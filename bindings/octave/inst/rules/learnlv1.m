% [dW, LS] = learnlv1(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% LVQ1: the winner moves by LP.lr*(p' - w) if gA is not negative there, and otherwise the other way.
function [dW, LS] = learnlv1(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(shallownet.towards(given, given.LP.lr * given.A .* hardlims(given.gA)), given.LS);
end
