% W = randnc(S, R) is as rands, with columns of length 1.
function W = randnc(varargin)
  W = normc(rands(varargin{:}));
end
