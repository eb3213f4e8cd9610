% D = deltatan(A, E) and D = deltatan(A, D2, W2) are as deltalin, for a tansig layer.
function D = deltatan(A, varargin)
  D = (1 - A .^ 2) .* deltalin(A, varargin{:});
end
