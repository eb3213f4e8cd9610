% net = unconfigure(net) forgets the sizes of a network's inputs and outputs, so that train takes them anew.
function net = unconfigure(net)
  p = before = shallownet.unwrap(net);
  for j = 1:p.numInputs
    p.inputs{j}.size = 0;
  end
  for i = find(p.outputConnect)
    p.outputs{i}.size = 0;
  end
  net = network(shallownet.conform(p, before));
end
