% W = randsmall(S, R) is as rands, from -0.01 to 0.01.
function W = randsmall(varargin)
  W = rands(varargin{:}) / 100;
end
