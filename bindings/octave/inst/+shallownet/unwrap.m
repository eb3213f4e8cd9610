% The struct of a network's fields.
function p = unwrap(net)
  if ~isa(net, 'network')
    error('shallownet:input', 'expected a network, but found a %s', class(net));
  end
  p = struct(net).p;
end
