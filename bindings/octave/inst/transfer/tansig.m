% A = tansig(N) is tanh(N).
% tansig('dn', N) is its slope.
function A = tansig(varargin)
  A = shallownet.activate('tansig', @(N) tanh(N), @(N, A) 1 - A .^ 2, varargin{:});
end
