% A tile for each neuron of a map in the current axes, darker for a greater value, and where they lie.
function positions = draw_map(net, values, name)
  layer = net.layers{1};
  positions = merge(isempty(layer.positions), 0:layer.size - 1, layer.positions);
  positions = resize(positions, 2, layer.size);
  corners = [-1 1 1 -1; -1 -1 1 1]' / 2;
  if strcmp(layer.topologyFcn, 'hextop')
    corners = [sind(0:60:300); cosd(0:60:300)]' / sqrt(3);
  end
  shades = round(8 * (values - min(values)) / max(range(values), realmin)) / 8;
  for shade = unique(shades)
    tiles = positions(:, shades == shade);
    patch(corners(:, 1) + tiles(1, :), corners(:, 2) + tiles(2, :), 'w', 'facecolor', [0.93 0.95 1] - shade * [0.65 0.5 0.15]);
  end
  axis(vec((minmax(positions) + [-1 1])')', 'equal');
  title(name);
end
