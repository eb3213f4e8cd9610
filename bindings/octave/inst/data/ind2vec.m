% vec = ind2vec(ind, N) is a sparse matrix of N rows, with a 1 in row ind(q) of each column q.
function vec = ind2vec(ind, N = [])
  if iscell(ind)
    N = max([N, ind{:}]);
    vec = cellfun(@(each) ind2vec(each, N), ind, 'UniformOutput', false);
    return
  end
  ind = double(ind(:)');
  if any(ind < 1 | ind ~= fix(ind))
    error('shallownet:input', 'ind2vec takes whole numbers from 1; add 1 to classes that start at 0');
  end
  vec = sparse(ind, 1:numel(ind), 1, max([N, ind]), numel(ind));
end
