% [b, IW, LW] = separatewb(net, wb)
%
% The biases and weights in a vector that is in the order of getwb.
function [b, IW, LW] = separatewb(net, wb)
  p = shallownet.unwrap(net);
  if numel(wb) ~= p.numWeightElements
    error('shallownet:input', 'the network has %d weights and biases, but %d were given', p.numWeightElements, numel(wb));
  end
  parts = [p.b, p.IW, p.LW]';
  pieces = mat2cell(shallownet.numbers(wb(:), 'the weights'), cellfun('numel', parts(:)));
  parts(:) = cellfun(@(piece, old) reshape(piece, size(old)), pieces, parts(:), 'UniformOutput', false);
  [b, IW, LW] = deal(parts(1, :)', parts(1 + (1:p.numInputs), :)', parts(2 + p.numInputs:end, :)');
end
