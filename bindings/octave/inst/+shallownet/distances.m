% The call forms that all distance functions share. measure takes a column of differences for each pair.
function Z = distances(measure, W, P)
  if nargin < 3
    [W, P] = deal(W', W);
  end
  Z = zeros(rows(W), columns(P));
  for i = 1:rows(W)
    Z(i, :) = measure(W(i, :)' - P);
  end
end
