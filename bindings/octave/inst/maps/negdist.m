% Z = negdist(W, P) is -dist(W, P), the weight function of a competitive layer.
function Z = negdist(varargin)
  Z = -dist(varargin{:});
end
