% net = initlay(net) initialises each layer by its own initFcn.
function net = initlay(net)
  net.initFcn = 'initlay';
  net = init(net);
end
