% What a network's settings and weights come to, so that no call need work it out again:
%   request   the network as the MEX file takes it, or [] if it has no size yet
%   runs      whether the engine takes it, which it does not for a chain with weights that are not finite
%   form      its step_form
%   learning  what adapt has worked out
%   flat      the weights in the order of learning's engine, if that needs them
function plan = planned(p)
  plan = struct('request', [], 'runs', false, 'form', [], 'learning', [], 'flat', []);
  heights = shallownet.sizes(p.outputs(p.outputConnect));
  if isempty(heights) || ~all([heights, shallownet.sizes(p.inputs)])
    return
  elseif p.internal.is_chain
    [plan.request.layers, plan.runs] = shallownet.layers(p);
  else
    plan.request = struct('wiring', shallownet.wiring(p), 'count', 1, 'steps', 1);
    plan.runs = true;
  end
  plan.form = step_form(p, p.internal.is_chain);
end
