% A = hardlims(N) is 1 where N >= 0, and -1 elsewhere.
% hardlims('dn', N) is its slope.
function A = hardlims(varargin)
  A = shallownet.activate('hardlims', @(N) 2 * (N >= 0) - 1, @(N, A) zeros(size(N)), varargin{:});
end
