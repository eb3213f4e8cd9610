% [W, b] = rands(S, R)
%
% S-by-R weights and S biases, uniform from -1 to 1. R may also be the inputs' ranges, and defaults to 1.
function [W, b] = rands(S, R = 1)
  W = 2 * rand(size(initzero(S, R))) - 1;
  if nargout > 1
    b = rands(S);
  end
end
