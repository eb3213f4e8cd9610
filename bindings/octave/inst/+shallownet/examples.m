% The rows of a matrix or sequence that belong to each of the ports, or [] for all if it is empty.
function parts = examples(ports, given, name)
  [X, shape] = shallownet.sequence(given);
  heights = shallownet.sizes(ports);
  if isempty(X)
    parts = cell(size(heights));
  elseif isscalar(ports)
    parts = {X};
  elseif numel(shape.heights) == numel(ports)
    parts = mat2cell(X, shape.heights)';
  elseif sum(heights) == rows(X)
    parts = mat2cell(X, heights)';
  else
    error('shallownet:input', 'the network has %d %s; give a cell array with a row for each', numel(ports), name);
  end
end
