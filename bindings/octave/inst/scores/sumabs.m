% [s, n] = sumabs(X) is the sum of the sizes of the n finite values in a matrix or cell array.
function [s, n] = sumabs(X)
  values = shallownet.finite(X);
  [s, n] = deal(sum(abs(values)), numel(values));
end
