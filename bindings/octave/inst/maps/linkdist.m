% D = linkdist(positions) counts the steps, each no longer than 1, between columns. With no path it is
% the number of columns.
function D = linkdist(positions)
  links = sparse(dist(positions) <= 1 + 1e-5);
  count = rows(links);
  [D, front, steps] = deal(repmat(count, count), speye(count) > 0, 0);
  while nnz(front)
    D(front) = steps++;
    front = sparse(links * front & D == count);
  end
end
