% [dW, LS] = learngdm(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% Gradient descent with momentum, dW = LP.mc*LS.dw + (1 - LP.mc)*LP.lr*gW, where gW points downhill.
% LS starts as [].
function [dW, LS] = learngdm(varargin)
  given = shallownet.learning_arguments(varargin{:});
  dW = (1 - given.LP.mc) * given.LP.lr * given.gW;
  if isfield(given.LS, 'dw')
    dW += given.LP.mc * given.LS.dw;
  end
  LS = struct('dw', dW);
end
