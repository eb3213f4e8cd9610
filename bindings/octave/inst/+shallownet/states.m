% The delay states Pi or Ai as one matrix. What is absent is zero, and of too many the latest count.
function states = states(given, heights, shape, name)
  states = zeros(sum(heights), shape.steps * shape.count);
  if isempty(states) || isempty(given)
    return
  elseif iscell(given) && rows(given) == numel(heights)
    for k = find(cellfun('isempty', given(:)'))
      given{k} = zeros(heights(mod(k - 1, end) + 1), shape.count);
    end
  end
  [given, own] = shallownet.sequence(given);
  if rows(given) ~= rows(states) || columns(given) < columns(states) || own.timed && own.count ~= shape.count
    error('shallownet:input', '%s must hold %d earlier steps of size %dx%d', name, shape.steps, rows(states), shape.count);
  end
  states = given(:, end - columns(states) + 1:end);
end
