% A = radbas(N) is exp(-N .^ 2).
% radbas('dn', N) is its slope.
function A = radbas(varargin)
  A = shallownet.activate('radbas', @(N) exp(-N .^ 2), @(N, A) -2 * N .* A, varargin{:});
end
