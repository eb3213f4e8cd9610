% Connects the input and every layer of a chain to all later layers.
function net = cascaded(net)
  net.name = 'Cascade-Forward Neural Network';
  net.inputConnect(:) = true;
  net.layerConnect = tril(true(net.numLayers), -1);
end
