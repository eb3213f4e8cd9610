% The fields of a chain of layers with the given sizes and transfer functions, its input unsized.
function p = chained(name, sizes, transfers, initFcn, learnFcn)
  count = numel(sizes);
  places = 1:count;
  p = shallownet.blank(1, count, true(count, 1), places == 1, places' == places + 1, places == count);
  p.name = name;
  for i = places
    layer = shallownet.put(p.layers{i}, 'size', sizes(i));
    p.layers{i} = shallownet.put(layer, 'transferFcn', transfers{i});
    p.layers{i}.initFcn = initFcn;
    p.outputs{i}.internal.floor = max(-1, min(shallownet.transfer(p.layers{i}.transferFcn, 'output')));
  end
  for kind = {'inputWeights', 'layerWeights', 'biases'}
    part = shallownet.put(p.(kind{1}){1}, 'learnFcn', learnFcn);
    part.initFcn = merge(strcmp(initFcn, 'initwb'), 'initzero', '');
    p.(kind{1})(:) = {part};
  end
  p.plotFcns = {'plotperform', 'plottrainstate'};
  p = shallownet.conform(p);
end
