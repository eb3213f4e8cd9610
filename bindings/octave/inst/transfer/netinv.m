% A = netinv(N) is 1 ./ N. It cannot be a transferFcn.
% netinv('dn', N) is its slope.
function A = netinv(varargin)
  A = shallownet.activate('netinv', @(N) 1 ./ N, @(N, A) -A .^ 2, varargin{:});
end
