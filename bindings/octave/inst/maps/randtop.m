% positions = randtop(d1, d2, ...) is as hextop, drawn closer together and each moved at random.
function positions = randtop(varargin)
  positions = 0.7 * hextop(varargin{:});
  positions += 0.2 * rand(size(positions));
end
