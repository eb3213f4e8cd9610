% [dW, db] = learnbp(P, D, lr) is version 2's change for a layer with the inputs P and deltas D.
function [dW, db] = learnbp(P, D, lr)
  [dW, db] = learnwh(P, D, lr);
end
