% Z = normprod(W, P) is W*P, with each column divided by the sum of that column of P.
function Z = normprod(W, P)
  Z = W * P ./ (sum(P, 1) + ~sum(P, 1));
end
