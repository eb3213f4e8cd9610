% [W, b] = initlin(P, T) is version 2's random start for a linear layer, the same as initp's.
function [W, b] = initlin(P, T)
  [W, b] = initp(P, T);
end
