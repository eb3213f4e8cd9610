% The change that moves each row of given.W towards each sample of given.P by that pair's share.
function dW = towards(given, shares)
  dW = shares * given.P' - sum(shares, 2) .* given.W;
end
