% A radial basis neuron at each column of centres, which gives 0.5 at the distance spread, and then a
% linear layer of the given size, with zero weights.
function p = radial(name, P, centres, spread, outputs)
  p = shallownet.chained(name, [columns(centres), outputs], {'radbas', 'purelin'}, 'initwb', '');
  [p.layers{1}.netInputFcn, p.inputWeights{1}.weightFcn] = deal('netprod', 'dist');
  p = shallownet.configure(p, {P}, {[]});
  [p.IW{1}, p.b{1}(:), p.initFcn] = deal(centres', shallownet.sharpness(spread), '');
end
