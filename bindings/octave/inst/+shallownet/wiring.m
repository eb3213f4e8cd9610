% Any network, as the MEX file takes it.
function wiring = wiring(p)
  ends = cumsum([0, shallownet.each(p.inputs, 'processedSize')]);
  link = @(settings, inputs, layer) struct('inputs', inputs, 'layer', layer, 'delays', settings.delays, ...
                                           'weightFcn', settings.weightFcn);
  layers = cell(1, p.numLayers);
  for i = 1:p.numLayers
    links = {};
    for j = find(p.inputConnect(i, :))
      links{end + 1} = link(p.inputWeights{i, j}, ends(j:j + 1), []);
    end
    for j = find(p.layerConnect(i, :))
      links{end + 1} = link(p.layerWeights{i, j}, [], j - 1);
    end
    layers{i} = struct('units', p.layers{i}.size, 'transfer', p.layers{i}.transferFcn, 'biased', p.biasConnect(i), ...
                       'netInputFcn', p.layers{i}.netInputFcn, 'is_output', p.outputConnect(i), 'links', {links});
  end
  wiring = struct('inputs', ends(end), 'layers', {layers}, 'weights', shallownet.flatten(p));
end
