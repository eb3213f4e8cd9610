% net = newelm(P, T, hidden, ...)
% net = newelm(PR, [S1 ... SN], ...)
%
% An Elman network with newff's arguments: each hidden layer also sees its own outputs of the step
% before. It trains by traingdx.
function net = newelm(varargin)
  net = shallownet.recurrent(shallownet.two_forms('', {'purelin', 'traingdx'}, varargin{:}), 'Elman Network', 1);
end
