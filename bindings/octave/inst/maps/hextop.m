% positions = hextop(d1, d2, ...) is as gridtop, with hexagons in the first two dimensions.
function positions = hextop(varargin)
  positions = __shallownet__('positions', struct('sides', double([varargin{:}]), 'hexagonal', true));
end
