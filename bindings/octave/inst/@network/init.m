% net = init(net)
%
% New starting weights, from each layer's initFcn: 'initnw', or 'initwb', which uses the initFcn of
% each weight and bias. They follow rand's seed.
function net = init(net)
  net = network(shallownet.initialise(shallownet.unwrap(net)), net);
end
