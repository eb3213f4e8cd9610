% net = newcf(P, T, hidden, ...)
% net = newcf(PR, [S1 ... SN], ...)
%
% A network with newff's arguments, in which each layer sees the input and every layer before it.
function net = newcf(varargin)
  net = shallownet.cascaded(newff(varargin{:}));
end
