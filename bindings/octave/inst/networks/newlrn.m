% net = newlrn(P, T, hidden, ...)
% net = newlrn(PR, [S1 ... SN], ...)
%
% A layer-recurrent network with newff's arguments: newelm's wiring, trained by trainlm.
function net = newlrn(varargin)
  net = shallownet.two_forms('', {'purelin', 'trainlm'}, varargin{:});
  net = shallownet.recurrent(net, 'Layer Recurrent Neural Network', 1);
end
