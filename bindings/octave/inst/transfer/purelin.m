% A = purelin(N) is N.
% purelin('dn', N) is its slope.
function A = purelin(varargin)
  A = shallownet.activate('purelin', @(N) N, @(N, A) ones(size(N)), varargin{:});
end
