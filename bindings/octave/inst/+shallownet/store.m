% Puts the weights that the MEX file gives into a network.
function p = store(p, engine, flat)
  switch engine
    case 'chain'
      p = store_chain(p, flat);
    case 'competition'
      neurons = reshape(flat, [], rows(p.IW{1}))';
      [p.IW{1}, p.b{1}(:)] = deal(neurons(:, 1:end - 1), neurons(1:numel(p.b{1}), end));
    otherwise
      p = store_graph(p, flat);
  end
end

function p = store_graph(p, flat)
  parts = [p.IW, p.LW, p.b];
  widths = cellfun('size', parts, 2) .* ~cellfun('isempty', parts);
  last = 0;
  for i = find(any(widths, 2))'
    [units, used] = deal(p.layers{i}.size, widths(i, :) > 0);
    neurons = reshape(flat(last + 1:last + units * sum(widths(i, :))), [], units)';
    parts(i, used) = mat2cell(neurons, units, widths(i, used));
    last += numel(neurons);
  end
  p.IW = parts(:, 1:p.numInputs);
  p.LW = parts(:, p.numInputs + 1:end - 1);
  p.b = parts(:, end);
end

function p = store_chain(p, flat)
  last = 0;
  weights = [p.IW(1), p.LW(2:p.numLayers + 1:end)];
  for i = 1:p.numLayers
    [units, inputs] = size(weights{i});
    neurons = reshape(flat(last + 1:last + units * (inputs + 1)), inputs + 1, units)';
    last += numel(neurons);
    weights{i} = neurons(:, 1:inputs);
    if p.biasConnect(i)
      p.b{i} = neurons(:, end);
    end
  end
  p.IW(1) = weights(1);
  p.LW(2:p.numLayers + 1:end) = weights(2:end);
end
