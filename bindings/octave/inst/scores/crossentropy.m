% perf = crossentropy(net, T, Y, EW)
%
% The mean of -T .* log(Y), leaving out NaN. For a single row, or logsig outputs, the term
% -(1 - T) .* log(1 - Y) is added.
function perf = crossentropy(varargin)
  perf = shallownet.performance('crossentropy', varargin{:});
end
