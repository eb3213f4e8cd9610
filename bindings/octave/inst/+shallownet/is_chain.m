% Whether one input feeds a plain chain of layers, which the engine's fast kernels can run.
function answer = is_chain(p)
  places = 1:p.numLayers;
  answer = p.numInputs == 1 && p.numLayers > 0 && p.numLayerDelays == 0 && all(p.inputConnect' == (places == 1)) ...
           && all(p.outputConnect == (places == p.numLayers)) && all(all(p.layerConnect == (places' == places + 1)));
  if answer
    [~, settings] = shallownet.chain(p);
    is_plain = @(layer, weights) strcmp(layer.netInputFcn, 'netsum') && strcmp(weights.weightFcn, 'dotprod') ...
                                 && shallownet.transfer(layer.transferFcn, 'fast');
    answer = all(cellfun(is_plain, p.layers', settings));
  end
end
