% positions = gridtop(d1, d2, ...) or gridtop([d1 d2 ...]) has a column for each neuron of a square grid.
function positions = gridtop(varargin)
  positions = combvec(arrayfun(@(count) 0:count - 1, [varargin{:}], 'UniformOutput', false){:});
end
