% Puts the weights that the MEX file gives into a network.
function p = store(p, engine, flat)
  switch engine
    case 'chain'
      p = store_chain(p, flat);
    case 'competition'
      p.IW{1}(:) = reshape(flat(1:numel(p.IW{1})), [], rows(p.IW{1}))';
      p.b{1}(:) = flat(end - numel(p.b{1}) + 1:end);
    otherwise
      [p.b, p.IW, p.LW] = separatewb(network(p), flat);
  end
end

function p = store_chain(p, flat)
  weights = shallownet.chain(p);
  for i = 1:p.numLayers
    shape = fliplr(size(weights{i})) + [1 0];
    neurons = reshape(flat(1:prod(shape)), shape)';
    flat(1:prod(shape)) = [];
    if i == 1
      p.IW{1} = neurons(:, 1:end - 1);
    else
      p.LW{i, i - 1} = neurons(:, 1:end - 1);
    end
    if p.biasConnect(i)
      p.b{i} = neurons(:, end);
    end
  end
end
