% perf = sae(E)
% perf = sae(net, T, Y, EW)
%
% The sum of absolute errors, leaving out NaN. The data may be matrices or cell arrays.
function perf = sae(varargin)
  perf = shallownet.performance('sae', varargin{:});
end
