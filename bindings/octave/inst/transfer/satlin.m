% A = satlin(N) is N, clipped to [0, 1].
% satlin('dn', N) is its slope.
function A = satlin(varargin)
  A = shallownet.activate('satlin', @(N) min(max(N, 0), 1), @(N, A) double(A == N), varargin{:});
end
