% net = newdtdnn(P, T, hidden, delays, ...)
% net = newdtdnn(PR, [S1 ... SN], delays, ...)
%
% A network with newff's arguments, in which layer i sees what feeds it at the delays delays{i}.
function net = newdtdnn(varargin)
  place = 3 + (nargin > 2 && isnumeric(varargin{3}));
  delays = shallownet.with_defaults(varargin(place:end), {0});
  varargin(place:min(place, end)) = [];
  net = newff(varargin{:});
  net.name = 'Distributed Delay Neural Network';
  net.inputWeights{1}.delays = delays{1};
  for i = 2:min(numel(delays), net.numLayers)
    net.layerWeights{i, i - 1}.delays = delays{i};
  end
end
