% A matrix, or the cells of a time sequence side by side, and the shape that restores it.
function [X, shape] = sequence(X)
  if iscell(X)
    shape = struct('timed', true, 'count', 0, 'steps', columns(X));
    if ~isempty(X)
      shape.count = columns(X{1});
      if any(cellfun('size', X, 2)(:) ~= shape.count) || any(any(diff(cellfun('size', X, 1), 1, 2)))
        error('shallownet:input', 'the steps of a sequence must all have the same size');
      end
    end
    X = cell2mat(X);
  else
    shape = struct('timed', false, 'count', columns(X), 'steps', 1);
  end
  X = shallownet.numbers(X);
end
