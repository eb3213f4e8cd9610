% Plans a network that is loaded, whatever plan an earlier release saved with it.
function net = loadobj(net)
  net = network(net.p);
end
