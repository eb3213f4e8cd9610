% A chain of layers, as the MEX file takes it.
function described = layers(p)
  weights = shallownet.chain(p);
  described = cell(1, p.numLayers);
  for i = 1:p.numLayers
    bias = merge(p.biasConnect(i), p.b{i}, zeros(rows(weights{i}), 1));
    described{i} = struct('neurons', [weights{i}, bias]', 'transfer', p.layers{i}.transferFcn, 'biased', p.biasConnect(i));
  end
end
