% The finite values of a matrix or cell array, as a column.
function values = finite(X)
  if iscell(X)
    X = vertcat(cellfun(@vec, X, 'UniformOutput', false){:});
  end
  values = full(double(X(isfinite(X))(:)));
end
