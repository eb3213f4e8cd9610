% B = gsqrt(A) is sqrt(A), for a matrix or a cell array of them.
function B = gsqrt(A)
  B = shallownet.cellwise(@(each, ~) sqrt(each), A, []);
end
