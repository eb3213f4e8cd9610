% A matrix, or the cells of a time sequence side by side and stacked, and the shape that restores it.
function [X, shape] = sequence(X)
  if iscell(X)
    shape = struct('timed', true, 'count', 0, 'steps', columns(X), 'heights', []);
    if ~isempty(X)
      [shape.count, shape.heights] = deal(columns(X{1}), cellfun('size', X(:, 1), 1)');
      if any(cellfun('size', X, 2)(:) ~= shape.count) || any(any(diff(cellfun('size', X, 1), 1, 2)))
        error('shallownet:input', 'the steps of a sequence must all have the same size');
      elseif ~all(cellfun('isclass', X, 'double')(:))
        X = cellfun(@shallownet.numbers, X, 'UniformOutput', false);
      end
    end
    X = cell2mat(X);
  else
    shape = struct('timed', false, 'count', columns(X), 'steps', 1, 'heights', rows(X));
  end
  X = shallownet.numbers(X);
end
