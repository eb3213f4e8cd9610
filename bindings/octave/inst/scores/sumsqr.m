% [s, n] = sumsqr(X) is the sum of the squares of the n finite values in a matrix or cell array.
function [s, n] = sumsqr(X)
  values = shallownet.finite(X);
  [s, n] = deal(sumsq(values), numel(values));
end
