% The factor of each row's errors under performParam.normalization.
function factors = normalisation(values, T)
  factors = 1;
  if any(strcmpi(values.normalization, {'standard', 'percent'}))
    [~, half] = shallownet.middle(minmax(T));
    factors = merge(strcmpi(values.normalization, 'standard'), 1, 0.5) ./ half;
  elseif ~strcmpi(values.normalization, 'none')
    shallownet.lacking('the normalization ''%s''; it has none, standard, percent', num2str(values.normalization));
  end
end
