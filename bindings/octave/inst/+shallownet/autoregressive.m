% Makes the last input of a network its output fed back, in the given mode: 'open' or 'closed'. Older
% releases had the trainer in the mode's place.
function net = autoregressive(net, name, delays, mode, trainFcn)
  if strncmpi(mode, 'train', 5)
    [mode, trainFcn] = deal('open', mode);
  end
  p = shallownet.put(shallownet.unwrap(net), 'trainFcn', trainFcn);
  [p.name, p.divideMode] = deal(name, 'time');
  p.inputWeights{1, end} = shallownet.put(p.inputWeights{1, end}, 'delays', delays);
  [p.outputs{end}.name, p.outputs{end}.feedbackMode] = deal('y', 'open');
  [p.outputs{end}.feedbackInput, p.outputs{end}.feedbackOutput] = deal(p.numInputs, p.numLayers);
  net = network(shallownet.conform(p));
  if strncmpi(mode, 'close', 5)
    net = closeloop(net);
  end
end
