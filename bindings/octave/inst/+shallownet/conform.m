% Brings every size into line with the counts, connections and layers. before is the network as it
% was; a layer whose weights have changed shape since then starts afresh. If the caller has
% fitted the inputs and outputs itself, they need no comparing.
function p = conform(p, before = [], fitted = false)
  p = shallownet.conform_ports(shape_tables(p), merge(fitted, [], before));
  [p, changed] = shape_weights(p);
  if ~isempty(before) && any(changed)
    p = shallownet.initialise(p, find(changed));
  end
  [p.numOutputs, p.numTargets] = deal(nnz(p.outputConnect));
  longest = @(weights) max([0, cellfun(@(each) max([0, each.delays]), weights(:)')]);
  p.numInputDelays = longest(p.inputWeights(p.inputConnect));
  p.numLayerDelays = longest(p.layerWeights(p.layerConnect));
  p.numWeightElements = sum(cellfun('numel', [p.IW(:); p.LW(:); p.b]));
  p.internal.is_chain = shallownet.is_chain(p);
end

function p = shape_tables(p)
  [count, inputs] = deal(p.numLayers, p.numInputs);
  if count > 100 || inputs > 100
    error('shallownet:input', 'a network may have at most 100 layers and 100 inputs');
  end
  shapes = struct('biasConnect', [count 1], 'inputConnect', [count inputs], 'layerConnect', [count count], ...
                  'outputConnect', [1 count], 'targetConnect', [1 count]);
  for [shape, name] = shapes
    links = logical(p.(name));
    if isvector(links) && numel(links) == prod(shape)
      p.(name) = reshape(links, shape);
    else
      p.(name) = resize(links, shape);
    end
  end
  shapes = struct('inputs', [inputs 1], 'layers', [count 1], 'outputs', [1 count], 'targets', [1 count], ...
                  'biases', [count 1], 'inputWeights', [count inputs], 'layerWeights', [count count]);
  for [shape, name] = shapes
    p.(name) = resized(p.(name), shape);
    absent = cellfun('isempty', p.(name));
    if any(absent(:))
      p.(name)(absent) = {shallownet.part(name)};
    end
  end
  [p.IW, p.LW, p.b] = deal(resized(p.IW, [count inputs]), resized(p.LW, [count count]), resized(p.b, [count 1]));
end

function new = resized(old, shape)
  new = old;
  if any(size(old) ~= shape)
    new = cell(shape);
    kept = min(size(old), shape);
    new(1:kept(1), 1:kept(2)) = old(1:kept(1), 1:kept(2));
  end
end

function [p, changed] = shape_weights(p)
  changed = false(1, p.numLayers);
  widths = {cellfun(@(port) port.processedSize, p.inputs), cellfun(@(layer) layer.size, p.layers)};
  kinds = {'IW', 'inputWeights', 'inputConnect'; 'LW', 'layerWeights', 'layerConnect'};
  for i = 1:p.numLayers
    units = p.layers{i}.size;
    for kind = 1:2
      [values, settings, links] = kinds{kind, :};
      for j = 1:numel(widths{kind})
        shape = p.(links)(i, j) * [units, widths{kind}(j) * numel(p.(settings){i, j}.delays)];
        if prod(shape) > 2e7
          error('shallownet:input', 'a layer may have at most 20 million weights');
        elseif any(size(p.(values){i, j}) ~= shape)
          p.(values){i, j} = zeros(shape);
          p.(settings){i, j}.size = shape;
          changed(i) |= all(shape);
        end
      end
    end
    shape = p.biasConnect(i) * [units 1];
    if any(size(p.b{i}) ~= shape)
      p.b{i} = zeros(shape);
      p.biases{i}.size = shape(1);
    end
  end
end
