% net = setwb(net, wb)
%
% Sets all weights and biases from a vector in the order of getwb.
function net = setwb(net, wb)
  p = shallownet.unwrap(net);
  [p.b, p.IW, p.LW] = separatewb(net, wb);
  net = network(p, net);
end
