% [A, steps] = simuhop(A, W, b, count)
%
% Version 2's states of a Hopfield network after count (1) steps from A, and all of them from A on.
function [A, steps] = simuhop(A, W, b, count = 1)
  steps = A;
  for k = 1:count
    A = satlins(W * A, b);
    steps = [steps, A];
  end
end
