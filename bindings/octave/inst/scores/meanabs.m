% [m, n] = meanabs(X) is the mean size of the n finite values in a matrix or cell array.
function [m, n] = meanabs(X)
  [s, n] = sumabs(X);
  m = s / n;
end
