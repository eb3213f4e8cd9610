% A = satlins(N) is N, clipped to [-1, 1].
% satlins('dn', N) is its slope.
function A = satlins(varargin)
  A = shallownet.activate('satlins', @(N) min(max(N, -1), 1), @(N, A) double(A == N), varargin{:});
end
