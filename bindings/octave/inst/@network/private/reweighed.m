% The network with the fields p, which differ from its own in no setting that planned reads, and with
% the given plan for learning.
function net = reweighed(net, p, learning)
  plan = net.plan;
  if p.internal.is_chain && isstruct(plan.request)
    [plan.request.layers, plan.runs] = shallownet.layers(p, plan.request.layers);
  elseif plan.runs
    plan.request.wiring.weights = shallownet.flatten(p);
  end
  plan.learning = learning;
  plan.flat = [];
  if isstruct(learning) && ~learning.is_chain
    plan.flat = shallownet.flatten(p);
  end
  net.p = p;
  net.plan = plan;
end
