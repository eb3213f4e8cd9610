% The call forms that all distance functions share.
function Z = distances(name, W, P)
  if nargin < 3
    [W, P] = deal(W', W);
  end
  if isempty(W) || isempty(P)
    Z = zeros(rows(W), columns(P));
  else
    Z = __shallownet__('distances', struct('name', name, 'points', full(double(W))', 'samples', full(double(P))));
  end
end
