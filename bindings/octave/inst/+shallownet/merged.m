% The parameters of the field owner, with those that are given in place of their values.
function values = merged(values, given, owner)
  if isstruct(given)
    for [value, name] = given
      [name, values] = shallownet.field(values, name, owner);
      values = shallownet.put(values, name, value);
    end
  elseif ~isempty(given)
    error('shallownet:input', '%s must be a struct', owner);
  end
end
