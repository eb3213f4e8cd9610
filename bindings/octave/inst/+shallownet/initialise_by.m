% Initialises layer i by the named function, whichever the layer has.
function net = initialise_by(name, net, i)
  p = shallownet.unwrap(net);
  fresh = setfield(p, 'initFcn', 'initlay');
  fresh.layers{i}.initFcn = name;
  fresh = shallownet.initialise(fresh, i);
  [p.IW, p.LW, p.b] = deal(fresh.IW, fresh.LW, fresh.b);
  net = network(p);
end
