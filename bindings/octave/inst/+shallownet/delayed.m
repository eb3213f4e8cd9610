% The settings of some weights, with their delays longer by the given steps.
function settings = delayed(settings, steps)
  for k = 1:numel(settings)
    settings{k}.delays += steps;
    if any(settings{k}.delays < 0)
      error('shallownet:input', 'the network has no %d steps of delay to remove', -steps);
    end
  end
end
