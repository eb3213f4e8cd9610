% A = tribas(N) is 1 - abs(N), or 0 where that is negative.
% tribas('dn', N) is its slope.
function A = tribas(varargin)
  A = shallownet.activate('tribas', @(N) max(1 - abs(N), 0), @(N, A) -sign(N) .* (A > 0), varargin{:});
end
