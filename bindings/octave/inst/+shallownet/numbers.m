% Any real matrix as full doubles.
function X = numbers(X, name = 'the data')
  if ~(isnumeric(X) || islogical(X) || ischar(X) && isempty(X)) || iscomplex(X) || ndims(X) > 2
    error('shallownet:input', '%s must be a matrix of real numbers', name);
  end
  X = full(double(X));
end
