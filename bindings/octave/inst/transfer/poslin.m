% A = poslin(N) is N, or 0 where N is negative.
% poslin('dn', N) is its slope.
function A = poslin(varargin)
  A = shallownet.activate('poslin', @(N) max(N, 0), @(N, A) double(N >= 0), varargin{:});
end
