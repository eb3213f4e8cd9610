% [W, b] = initp(P, T) is version 2's random start for a perceptron. Counts of rows may stand for P and T.
function [W, b] = initp(P, T)
  [W, b] = rands(merge(isscalar(T), T(1), rows(T)), P);
end
