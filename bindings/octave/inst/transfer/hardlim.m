% A = hardlim(N) is 1 where N >= 0, and 0 elsewhere.
% hardlim('dn', N) is its slope.
function A = hardlim(varargin)
  A = shallownet.activate('hardlim', @(N) double(N >= 0), @(N, A) zeros(size(N)), varargin{:});
end
