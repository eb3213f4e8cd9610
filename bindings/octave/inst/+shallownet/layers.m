% A chain of layers, as the MEX file takes it.
function described = layers(p)
  places = 1:p.numLayers;
  if p.numInputs ~= 1
    shallownet.lacking('this for a network with %d inputs; it needs one', p.numInputs);
  elseif isempty(places) || any(p.inputConnect' ~= (places == 1)) || any(p.outputConnect ~= (places == p.numLayers)) ...
      || any(any(p.layerConnect ~= (places' == places + 1)))
    shallownet.lacking('networks whose inputConnect, layerConnect and outputConnect are not one chain of layers');
  end
  [weights, settings] = shallownet.chain(p);
  described = cell(1, p.numLayers);
  for i = places
    if ~strcmp(settings{i}.weightFcn, 'dotprod')
      shallownet.lacking('the weightFcn ''%s''', settings{i}.weightFcn);
    elseif i > 1 && ~isequal(settings{i}.delays, 0)
      shallownet.lacking('delays in layerWeights');
    end
    described{i} = shallownet.layer(p, i, weights{i});
  end
end
