% C = gmultiply(A, B) is A .* B, for matrices or cell arrays of them.
function C = gmultiply(A, B)
  C = shallownet.cellwise(@times, A, B);
end
