% net = layrecnet(delays, hidden, trainFcn)
%
% A feedforwardnet whose hidden layers also see their own outputs at the given delays (1:2).
function net = layrecnet(delays = 1:2, varargin)
  net = shallownet.recurrent(feedforwardnet(varargin{:}), 'Layer Recurrent Neural Network', delays);
end
