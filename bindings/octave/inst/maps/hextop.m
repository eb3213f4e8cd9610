% positions = hextop(d1, d2, ...) is as gridtop, with hexagons in the first two dimensions.
function positions = hextop(varargin)
  positions = gridtop(varargin{:});
  if rows(positions) > 1
    positions(1:2, :) = [positions(1, :) + mod(positions(2, :), 2) / 2; positions(2, :) * sqrt(0.75)];
  end
end
