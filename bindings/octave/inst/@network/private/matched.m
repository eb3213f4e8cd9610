% A matrix or sequence as one matrix, if it has real numbers in just the pattern's shape, or else [].
% typeinfo tells in one call what isa, isreal and issparse would.
function X = matched(X, pattern)
  switch typeinfo(X)
    case {'matrix', 'scalar'}
      if size_equal(X, pattern.matrix)
        return
      end
    case 'cell'
      if size_equal(X, pattern.cells)
        if pattern.is_single
          X = X{1};
        elseif cellfun('size_equal', X, pattern.cells) & cellfun('isclass', X, 'double')
          X = reshape(vertcat(X{:}), pattern.size);
        end
        switch typeinfo(X)
          case {'matrix', 'scalar'}
            if size_equal(X, pattern.matrix)
              return
            end
        end
      end
    case {'bool', 'bool matrix'}
      X = matched(double(X), pattern);
      return
  end
  X = [];
end
