% C = gdivide(A, B) is A ./ B, for matrices or cell arrays of them.
function C = gdivide(A, B)
  C = shallownet.cellwise(@rdivide, A, B);
end
