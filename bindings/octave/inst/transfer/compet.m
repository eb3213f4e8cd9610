% A = compet(N) is 1 at the first greatest value of each column, and 0 elsewhere.
function A = compet(varargin)
  A = shallownet.activate('compet', @(N) double((1:rows(N))' == vec2ind(N)), [], varargin{:});
end
