% Z = dist(W, P) has the distance from each row of W to each column of P.
% D = dist(P) has the distances between the columns of P.
function Z = dist(varargin)
  Z = shallownet.distances('dist', varargin{:});
end
