% The share of the performance that is the mean squared weight.
function share = regularisation(name, values)
  share = values.regularization;
  if strcmp(name, 'msereg') && share == 0
    share = 1 - values.ratio;
  end
  if ~(isscalar(share) && share >= 0 && share <= 1)
    error('shallownet:input', 'performParam''s ratio and regularization must be from 0 to 1');
  end
end
