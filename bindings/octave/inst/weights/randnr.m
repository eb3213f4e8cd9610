% W = randnr(S, R) is as rands, with rows of length 1.
function W = randnr(varargin)
  W = normr(rands(varargin{:}));
end
