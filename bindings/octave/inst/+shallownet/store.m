% Puts the weights that the MEX file gives into a network.
function p = store(p, engine, flat)
  switch engine
    case 'chain'
      p = store_chain(p, flat);
    case 'competition'
      p.IW{1}(:) = reshape(flat(1:numel(p.IW{1})), [], rows(p.IW{1}))';
      p.b{1}(:) = flat(end - numel(p.b{1}) + 1:end);
    otherwise
      [p.b, p.IW, p.LW] = shallownet.unflatten(p, flat);
  end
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
