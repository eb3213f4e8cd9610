% Z = dotprod(W, P) is W*P, the weight function of every layer here.
function Z = dotprod(W, P)
  Z = W * P;
end
