% A matrix, or the cells of a time sequence side by side and stacked, and the shape that restores it.
function [X, shape] = sequence(X)
  if iscell(X)
    shape = struct('timed', true, 'count', 0, 'steps', columns(X), 'heights', []);
    if ~isempty(X)
      heights = cellfun('size', X, 1);
      shape.count = columns(X{1});
      shape.heights = heights(:, 1)';
      if any((cellfun('size', X, 2) ~= shape.count | heights ~= heights(:, 1))(:))
        error('shallownet:input', 'the steps of a sequence must all have the same size');
      elseif ~all(cellfun('isclass', X, 'double')(:))
        X = cellfun(@shallownet.numbers, X, 'UniformOutput', false);
      end
    end
    if rows(X) == 1
      X = [X{:}];
    else
      X = cell2mat(X);
    end
  else
    shape = struct('timed', false, 'count', columns(X), 'steps', 1, 'heights', rows(X));
  end
  if ~isa(X, 'double') || issparse(X) || iscomplex(X) || ~ismatrix(X)
    X = shallownet.numbers(X);
  else
    X = full(X);
  end
end
