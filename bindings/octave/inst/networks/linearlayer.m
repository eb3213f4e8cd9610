% net = linearlayer(delays, rate)
%
% A linear layer (ADALINE) with zero weights, which learns by learnwh. The input delays default to
% 0 and the rate to 0.01. The rate is in net.inputWeights{1,1}.learnParam.lr and
% net.biases{1}.learnParam.lr.
function net = linearlayer(varargin)
  [delays, rate] = shallownet.with_defaults(varargin, 0, 0.01);
  p = shallownet.chained('Linear Neural Network', 0, {'purelin'}, 'initwb', 'learnwh');
  p.inputWeights{1} = shallownet.put(p.inputWeights{1}, 'delays', delays);
  [p.inputWeights{1}.learnParam.lr, p.biases{1}.learnParam.lr] = deal(double(rate));
  net = network(shallownet.conform(shallownet.put(p, 'trainFcn', 'trainb')));
end
