% The number in one field of each of several inputs, layers, outputs or weights, as a row.
function values = each(parts, field)
  values = zeros(1, numel(parts));
  for k = 1:numel(parts)
    values(k) = parts{k}.(field);
  end
end
