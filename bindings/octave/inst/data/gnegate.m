% B = gnegate(A) is -A, for a matrix or a cell array of them.
function B = gnegate(A)
  B = gmultiply(A, -1);
end
