% Z = dotprod(W, P) is W*P, the usual weight function.
function Z = dotprod(W, P)
  Z = W * P;
end
