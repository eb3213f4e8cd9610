% The fields of a chain whose first layer's neurons compete to be nearest to the input, with no biases.
% With two sizes, a linear layer follows.
function p = competitive(name, sizes, learnFcn, trainFcn)
  p = shallownet.chained(name, sizes, {'compet', 'purelin'}, 'initwb', '');
  p.biasConnect(:) = false;
  p.inputWeights{1} = shallownet.put(p.inputWeights{1}, 'learnFcn', learnFcn);
  [p.inputWeights{1}.weightFcn, p.inputWeights{1}.initFcn] = deal('negdist', 'midpoint');
  p = shallownet.conform(shallownet.put(p, 'trainFcn', trainFcn));
end
