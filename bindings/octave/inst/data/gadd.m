% C = gadd(A, B) is A + B, for matrices or cell arrays of them.
function C = gadd(A, B)
  C = shallownet.cellwise(@plus, A, B);
end
