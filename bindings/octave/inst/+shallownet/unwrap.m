% The struct of a network's fields.
function p = unwrap(net)
  if isa(net, 'network')
    p = struct(net).p;
  elseif isa(net, '__shallownet_refused__')
    error('shallownet:lacking', '%s', struct(net).reason);
  else
    error('shallownet:input', 'expected a network, but found a %s', class(net));
  end
end
