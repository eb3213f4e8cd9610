% net = competlayer(count, rate, conscience)
%
% A layer of count (5) neurons that learns clusters with no targets. The nearest moves towards each
% input at the rate (0.01), and biases that change at the conscience's rate (0.001) share out the wins.
function net = competlayer(varargin)
  [count, rate, conscience] = shallownet.with_defaults(varargin, 5, 0.01, 0.001);
  p = shallownet.competitive('Competitive Layer', count, 'learnk', 'trainru');
  p.biases{1} = shallownet.put(p.biases{1}, 'learnFcn', 'learncon');
  [p.biasConnect, p.biases{1}.initFcn] = deal(true, 'initcon');
  [p.inputWeights{1}.learnParam.lr, p.biases{1}.learnParam.lr] = deal(rate, conscience);
  net = network(shallownet.conform(p));
end
