% [dW, LS] = learnhd(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% Hebb's rule with decay, dW = LP.lr*A*P' - LP.dr*W. It can be called, but cannot be a learnFcn.
function [dW, LS] = learnhd(varargin)
  given = shallownet.learning_arguments(varargin{:});
  [dW, LS] = deal(learnh(varargin{:}) - given.LP.dr * given.W, given.LS);
end
