% [dW, db] = learnbpm(P, D, lr, mc, dW, db) is as learnbp, with the momentum mc of the changes before.
function [dW, db] = learnbpm(P, D, lr, mc, dW, db = 0)
  [weights, biases] = learnbp(P, D, (1 - mc) * lr);
  [dW, db] = deal(mc * dW + weights, mc * db + biases);
end
