% [b, IW, LW] = separatewb(net, wb)
%
% The biases and weights in a vector that is in the order of getwb.
function [b, IW, LW] = separatewb(net, wb)
  p = shallownet.unwrap(net);
  if numel(wb) ~= p.numWeightElements
    error('shallownet:input', 'the network has %d weights and biases, but %d were given', p.numWeightElements, numel(wb));
  end
  parts = [p.b, p.IW, p.LW]';
  counts = cellfun('numel', parts(:));
  pieces = mat2cell(shallownet.numbers(wb(:), 'the weights'), counts);
  for k = find(counts)'
    parts{k}(:) = pieces{k};
  end
  b = parts(1, :)';
  IW = parts(2:p.numInputs + 1, :)';
  LW = parts(p.numInputs + 2:end, :)';
end
