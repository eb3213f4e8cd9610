% net = newnarx(P, T, inputDelays, feedbackDelays, hidden, ...)
% net = newnarx(PR, inputDelays, feedbackDelays, [S1 ... SN], ...)
%
% A closed narxnet with newff's arguments: it sees its input and its own outputs, each at their delays.
function net = newnarx(varargin)
  net = closeloop(newnarxsp(varargin{:}));
end
