% Feeds each hidden layer of a chain its own outputs, at the given delays.
function net = recurrent(net, name, delays)
  [net.name, net.divideMode] = deal(name, 'time');
  for i = 1:net.numLayers - 1
    net.layerWeights{i, i}.delays = delays;
    net.layerConnect(i, i) = true;
  end
end
