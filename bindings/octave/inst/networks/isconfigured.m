% [all, inputs, outputs] = isconfigured(net)
%
% Whether all of a network's inputs and outputs have their sizes, and which of each do.
function [answer, inputs, outputs] = isconfigured(net)
  p = shallownet.unwrap(net);
  inputs = shallownet.sizes(p.inputs)' > 0;
  outputs = shallownet.sizes(p.outputs(p.outputConnect))' > 0;
  answer = all([inputs; outputs]);
end
