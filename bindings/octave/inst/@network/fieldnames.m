% names = fieldnames(net) lists a network's fields.
function names = fieldnames(net)
  names = fieldnames(rmfield(net.p, 'internal'));
end
