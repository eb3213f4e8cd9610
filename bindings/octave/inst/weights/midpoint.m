% W = midpoint(S, PR) puts each of S rows of weights at the centre of the ranges PR.
function W = midpoint(S, PR)
  W = repmat(mean(PR, 2)', S, 1);
end
