% Brings every size into line with the counts, connections and layers. before is the network as it
% was; a layer whose weights have changed shape since then starts afresh.
function p = conform(p, before = [])
  [count, inputs] = deal(p.numLayers, p.numInputs);
  if count > 100 || inputs > 100
    error('shallownet:input', 'a network may have at most 100 layers and 100 inputs');
  end
  shapes = struct('biasConnect', [count 1], 'inputConnect', [count inputs], 'layerConnect', [count count], ...
                  'outputConnect', [1 count], 'targetConnect', [1 count]);
  for [shape, name] = shapes
    links = logical(p.(name));
    if isvector(links) && numel(links) == prod(shape)
      links = reshape(links, shape);
    end
    p.(name) = resize(links, shape);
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

  if ~isempty(before)
    p = follow_ports(p, before);
  end
  for i = 1:count
    units = p.layers{i}.size;
    if units > 1e5
      error('shallownet:input', 'a layer may have at most 100000 neurons');
    end
    p.layers{i}.dimensions = units;
    p.layers{i}.range = ones(units, 1) * shallownet.transfer(p.layers{i}.transferFcn, 'output');
    if p.outputs{i}.processedSize ~= units
      p.outputs{i} = sized(p.outputs{i}, units);
    end
  end
  [p, changed] = shape_weights(p);
  if ~isempty(before) && any(changed)
    p = shallownet.initialise(p, find(changed));
  end
  [p.numOutputs, p.numTargets] = deal(nnz(p.outputConnect));
  longest = @(weights) max([0, cellfun(@(each) max([0, each.delays]), weights(:)')]);
  p.numInputDelays = longest(p.inputWeights(p.inputConnect));
  p.numLayerDelays = longest(p.layerWeights(p.layerConnect));
  p.numWeightElements = sum(cellfun('numel', [p.IW(:); p.LW(:); p.b]));
end

function new = resized(old, shape)
  new = cell(shape);
  kept = min(size(old), shape);
  new(1:kept(1), 1:kept(2)) = old(1:kept(1), 1:kept(2));
end

function p = follow_ports(p, before)
  for j = 1:min(p.numInputs, before.numInputs)
    p.inputs{j} = follow(p.inputs{j}, before.inputs{j});
  end
  for i = 1:min(p.numLayers, before.numLayers)
    % Targets are scaled into the range that the layer can reach.
    p.outputs{i}.internal.floor = max(-1, min(shallownet.transfer(p.layers{i}.transferFcn, 'output')));
    p.outputs{i} = follow(p.outputs{i}, before.outputs{i});
    if p.outputs{i}.processedSize ~= before.outputs{i}.processedSize
      p.layers{i}.size = p.outputs{i}.processedSize;
    end
  end
end

function port = follow(port, before)
  examples = shallownet.sequence([port.exampleInput, port.exampleOutput]);
  if ~isempty(examples)
    [port.exampleInput, port.exampleOutput] = deal([]);
    port = shallownet.fit(port, examples);
  elseif port.size ~= before.size
    port = sized(port, port.size);
  elseif ~isequaln({port.range, port.processFcns, port.processParams, port.internal.floor}, ...
                   {before.range, before.processFcns, before.processParams, before.internal.floor})
    if columns(port.range) ~= 2
      error('shallownet:input', 'a range has two columns, the least and the greatest values');
    end
    from_range = all(ismember(port.processFcns, {'removeconstantrows', 'mapminmax'}));
    known = ~port.internal.provisional || ~isequaln(port.range, before.range);
    port = shallownet.fit(port, port.range);
    port.internal.provisional = ~(from_range && known);
  end
end

function port = sized(port, count)
  port = shallownet.fit(port, ones(count, 1) * [port.internal.floor, 1]);
  port.internal.provisional = true;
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
          changed(i) = all(shape);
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
