% perf = mse(E)
% perf = mse(net, T, Y, EW)
%
% The mean squared error, leaving out NaN. The data may be matrices or cell arrays.
function perf = mse(varargin)
  perf = shallownet.performance('mse', varargin{:});
end
