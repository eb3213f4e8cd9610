% perf = sse(E)
% perf = sse(net, T, Y, EW)
%
% The sum of squared errors, leaving out NaN. The data may be matrices or cell arrays.
function perf = sse(varargin)
  perf = shallownet.performance('sse', varargin{:});
end
