% net = adddelay(net, n)
%
% Lengthens every input delay by n (1), so that each output comes n steps later.
function net = adddelay(net, n = 1)
  p = shallownet.unwrap(net);
  for k = find(p.inputConnect(:))'
    p.inputWeights{k}.delays += n;
    if any(p.inputWeights{k}.delays < 0)
      error('shallownet:input', 'the network has no %d steps of delay to remove', -n);
    end
  end
  for i = find(p.outputConnect)
    p.outputs{i}.feedbackDelay -= n;
  end
  net = network(shallownet.conform(p));
end
