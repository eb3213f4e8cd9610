% [dW, LS] = learnk(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% Kohonen's rule: each neuron whose output is not 0 moves by LP.lr*(p' - w). Unused arguments may be [].
function [dW, LS] = learnk(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(shallownet.towards(given, given.LP.lr * (given.A ~= 0)), given.LS);
end
