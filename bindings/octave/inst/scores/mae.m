% perf = mae(E)
% perf = mae(net, T, Y, EW)
%
% The mean absolute error, leaving out NaN. The data may be matrices or cell arrays.
function perf = mae(varargin)
  perf = shallownet.performance('mae', varargin{:});
end
