% Puts the MEX file's weights into a chain of layers.
function p = store(p, flat)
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
