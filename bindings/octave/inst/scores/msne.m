% perf = msne(net, T, Y, EW)
%
% The mean squared error, with each row's errors divided by half the range of its targets.
function perf = msne(varargin)
  perf = shallownet.performance('msne', varargin{:});
end
