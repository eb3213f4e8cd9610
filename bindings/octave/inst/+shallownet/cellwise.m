% Applies an operator to two matrices, or cell by cell if either is a cell array.
function C = cellwise(operator, A, B)
  if ~iscell(A) && ~iscell(B)
    C = operator(A, B);
  else
    C = cellfun(operator, merge(iscell(A), A, {A}), merge(iscell(B), B, {B}), 'UniformOutput', false);
  end
end
