% positions = gridtop(d1, d2, ...) or gridtop([d1 d2 ...]) has a column for each neuron of a square grid.
function positions = gridtop(varargin)
  positions = __shallownet__('positions', struct('sides', double([varargin{:}]), 'hexagonal', false));
end
