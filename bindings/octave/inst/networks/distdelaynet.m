% net = distdelaynet(delays, hidden, trainFcn)
%
% A feedforwardnet in which layer i sees what feeds it at the delays delays{i}, by default 1:2.
function net = distdelaynet(delays = {1:2, 1:2}, varargin)
  net = timedelaynet(delays{1}, varargin{:});
  net.name = 'Distributed Delay Neural Network';
  for i = 2:min(numel(delays), net.numLayers)
    net.layerWeights{i, i - 1}.delays = delays{i};
  end
end
