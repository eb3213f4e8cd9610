% A network's weights in the engine's order: neuron by neuron, each with its bias last.
function flat = flatten(p)
  flat = cell(p.numLayers, 1);
  for i = 1:p.numLayers
    flat{i} = [p.IW{i, :}, p.LW{i, :}, p.b{i}]'(:);
  end
  flat = vertcat(flat{:});
end
