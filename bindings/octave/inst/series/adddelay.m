% net = adddelay(net, n)
%
% Lengthens every input delay by n (1), so that each output comes n steps later.
function net = adddelay(net, n = 1)
  p = shallownet.unwrap(net);
  p.inputWeights(p.inputConnect) = shallownet.delayed(p.inputWeights(p.inputConnect), n);
  for i = find(p.outputConnect)
    p.outputs{i}.feedbackDelay -= n;
  end
  net = network(shallownet.conform(p));
end
