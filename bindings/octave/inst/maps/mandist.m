% Z = mandist(W, P) and D = mandist(P) are as dist, with the sum of the absolute differences.
function Z = mandist(varargin)
  Z = shallownet.distances('mandist', varargin{:});
end
