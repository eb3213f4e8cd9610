% The sizes of several inputs, layers or outputs, as a row.
function values = sizes(parts)
  values = shallownet.each(parts, 'size');
end
