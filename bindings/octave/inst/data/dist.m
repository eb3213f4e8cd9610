% Z = dist(W, P) has the distance from each row of W to each column of P.
% D = dist(P) has the distances between the columns of P.
function Z = dist(W, P)
  if nargin < 2
    [W, P] = deal(W', W);
  end
  Z = zeros(rows(W), columns(P));
  for i = 1:rows(W)
    Z(i, :) = sqrt(sumsq(W(i, :)' - P, 1));
  end
end
