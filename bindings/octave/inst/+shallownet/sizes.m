% The sizes of several inputs, layers or outputs, as a row.
function values = sizes(parts)
  if isscalar(parts)
    values = parts{1}.size;
  else
    values = shallownet.each(parts, 'size');
  end
end
