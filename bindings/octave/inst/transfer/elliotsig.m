% A = elliotsig(N) is N ./ (1 + abs(N)). It cannot be a transferFcn.
% elliotsig('dn', N) is its slope.
function A = elliotsig(varargin)
  A = shallownet.activate('elliotsig', @(N) N ./ (1 + abs(N)), @(N, A) (1 - abs(A)) .^ 2, varargin{:});
end
