% net = cascadeforwardnet(hidden, trainFcn)
%
% A feedforwardnet in which each layer sees the input and every layer before it.
function net = cascadeforwardnet(varargin)
  net = shallownet.cascaded(feedforwardnet(varargin{:}));
end
