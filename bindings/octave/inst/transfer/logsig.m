% A = logsig(N) is 1 ./ (1 + exp(-N)).
% logsig('dn', N) is its slope.
function A = logsig(varargin)
  A = shallownet.activate('logsig', @(N) 1 ./ (1 + exp(-N)), @(N, A) A .* (1 - A), varargin{:});
end
