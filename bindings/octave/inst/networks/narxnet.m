% net = narxnet(inputDelays, feedbackDelays, hidden, mode, trainFcn)
%
% A narnet that also sees another series, its first input. Both delays default to 1:2.
function net = narxnet(inputDelays = 1:2, feedbackDelays = 1:2, hidden = 10, mode = 'open', trainFcn = 'trainlm')
  p = shallownet.unwrap(timedelaynet(inputDelays, hidden));
  [p.numInputs, p.inputConnect(1, 2), p.inputWeights(:, 2), p.inputs{1}.name] = deal(2, true, p.inputWeights, 'x');
  net = network(shallownet.conform(p));
  net = shallownet.autoregressive(net, 'NARX Neural Network', feedbackDelays, mode, trainFcn);
end
