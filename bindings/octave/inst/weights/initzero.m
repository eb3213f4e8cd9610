% W = initzero(S, R) is S-by-R zeros. R may also be the inputs' ranges, and defaults to 1.
function W = initzero(S, R = 1)
  W = zeros(S, merge(isscalar(R), R(1:min(end, 1)), rows(R)));
end
