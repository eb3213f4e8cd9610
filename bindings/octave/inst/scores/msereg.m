% perf = msereg(E, net)
% perf = msereg(net, T, Y, EW)
%
% ratio times the mean squared error, plus 1 - ratio times the mean squared weight. The ratio is
% net.performParam.ratio, by default 0.9.
function perf = msereg(varargin)
  perf = shallownet.performance('msereg', varargin{:});
end
