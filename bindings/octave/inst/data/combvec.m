% Y = combvec(A, B, ...) stacks every combination of one column from each, those of A changing fastest.
function Y = combvec(varargin)
  Y = zeros(0, 1);
  for each = varargin
    Y = [repmat(Y, 1, columns(each{1})); repelem(each{1}, 1, columns(Y))];
  end
end
