% b = initcon(S) is the biases with which each of S competing neurons expects an equal share of wins.
function b = initcon(S, ~)
  b = repmat(e * S, S, 1);
end
