% net = newfftd(P, T, delays, hidden, ...)
% net = newfftd(PR, delays, [S1 ... SN], ...)
%
% A network with newff's arguments, which sees its input at the given delays.
function net = newfftd(varargin)
  place = 2 + (nargin > 3 && isnumeric(varargin{4}));
  net = newff(varargin{[1:place - 1, place + 1:end]});
  net.inputWeights{1}.delays = varargin{place};
end
