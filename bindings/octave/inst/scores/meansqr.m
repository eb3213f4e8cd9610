% [m, n] = meansqr(X) is the mean square of the n finite values in a matrix or cell array.
function [m, n] = meansqr(X)
  [s, n] = sumsqr(X);
  m = s / n;
end
