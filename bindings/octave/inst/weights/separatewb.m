% [b, IW, LW] = separatewb(net, wb)
%
% The biases and weights in a vector that is in the order of getwb.
function [b, IW, LW] = separatewb(net, wb)
  p = shallownet.unwrap(net);
  if numel(wb) ~= p.numWeightElements
    error('shallownet:input', 'the network has %d weights and biases, but %d were given', p.numWeightElements, numel(wb));
  end
  [b, IW, LW] = shallownet.unflatten(p, shallownet.numbers(wb(:), 'the weights'));
end
