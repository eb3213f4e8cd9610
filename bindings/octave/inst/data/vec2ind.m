% [ind, N] = vec2ind(vec) is the row of each column's greatest value, and the number of rows.
function [ind, N] = vec2ind(vec)
  if iscell(vec)
    [ind, N] = cellfun(@vec2ind, vec, 'UniformOutput', false);
  else
    [~, ind] = max(full(vec), [], 1);
    N = rows(vec);
  end
end
