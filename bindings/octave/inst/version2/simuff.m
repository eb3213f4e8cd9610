% [A1, A2, ...] = simuff(P, W1, b1, F1, W2, b2, F2, ...)
%
% Version 2's outputs of each layer. With one result, it is the last layer's.
function varargout = simuff(P, varargin)
  for i = 1:numel(varargin) / 3
    [W, b, transfer] = varargin{3 * i - (2:-1:0)};
    P = varargout{i} = feval(transfer, W * P, b);
  end
  if nargout < 2
    varargout = {P};
  end
end
