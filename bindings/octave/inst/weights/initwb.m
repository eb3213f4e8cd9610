% net = initwb(net, i) initialises each weight and bias of layer i by its own initFcn.
function net = initwb(net, i)
  net = shallownet.initialise_by('initwb', net, i);
end
