% A = simulin(P, W, b) is version 2's output of a linear layer.
function A = simulin(P, W, b = 0)
  A = purelin(W * P, b);
end
