% D = deltalog(A, E) and D = deltalog(A, D2, W2) are as deltalin, for a logsig layer.
function D = deltalog(A, varargin)
  D = A .* (1 - A) .* deltalin(A, varargin{:});
end
