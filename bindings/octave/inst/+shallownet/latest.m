% The last steps of a cell array of delay states, with zeros before them if it has too few.
function states = latest(given, heights, count, steps)
  states = repmat(arrayfun(@(height) zeros(height, count), heights(:), 'UniformOutput', false), 1, steps);
  kept = min(steps, columns(given)) * ~isempty(given);
  if kept > 0
    states(:, end - kept + 1:end) = given(:, end - kept + 1:end);
  end
end
