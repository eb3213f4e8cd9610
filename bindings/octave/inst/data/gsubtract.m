% C = gsubtract(A, B) is A - B, for matrices or cell arrays of them.
function C = gsubtract(A, B)
  C = shallownet.cellwise(@minus, A, B);
end
