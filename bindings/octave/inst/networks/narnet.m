% net = narnet(delays, hidden, mode, trainFcn)
%
% A network that predicts a series from its values at the given delays (1:2). In the mode 'open', the
% default, those are an input; in 'closed' they are its own outputs. See preparets and closeloop.
function net = narnet(varargin)
  [delays, ~, mode, trainFcn] = shallownet.with_defaults(varargin, 1:2, [], 'open', 'trainlm');
  net = shallownet.autoregressive(feedforwardnet(varargin{2:min(end, 2)}), 'NAR Neural Network', delays, mode, trainFcn);
end
