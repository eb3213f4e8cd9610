% net = timedelaynet(delays, hidden, trainFcn)
%
% A feedforwardnet that sees its input at the given delays (1:2 by default). See preparets.
function net = timedelaynet(delays = 1:2, varargin)
  net = feedforwardnet(varargin{:});
  net.name = 'Time Delay Neural Network';
  net.inputWeights{1}.delays = delays;
end
