% net = fitnet(hidden, trainFcn)
%
% A network to fit a function, the same as feedforwardnet's.
function net = fitnet(varargin)
  net = feedforwardnet(varargin{:});
  net.name = 'Function Fitting Neural Network';
end
