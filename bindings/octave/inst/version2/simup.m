% A = simup(P, W, b) is version 2's output of a perceptron.
function A = simup(P, W, b)
  A = hardlim(W * P, b);
end
