% Brings the inputs, layers and outputs into line with one another, and with what has changed in them
% since before. An input that stands for an output is always a copy of it.
function p = conform_ports(p, before)
  loops = find(cellfun(@(port) any(port.feedbackInput <= p.numInputs), p.outputs));
  fed = shallownet.each(p.outputs(loops), 'feedbackInput');
  if ~isempty(before)
    for k = find(fed <= before.numInputs)
      if ~isequaln(p.inputs{fed(k)}, before.inputs{fed(k)})
        p.outputs{loops(k)} = p.inputs{fed(k)};
      end
    end
    p = follow_ports(p, before);
  end
  for i = 1:p.numLayers
    p.layers{i} = laid_out(p.layers{i});
    if p.outputs{i}.processedSize ~= p.layers{i}.size
      p.outputs{i} = sized(p.outputs{i}, p.layers{i}.size);
    end
  end
  p.inputs(fed) = p.outputs(loops);
end

function layer = laid_out(layer)
  if layer.size > 1e5
    error('shallownet:input', 'a layer may have at most 100000 neurons');
  elseif prod(layer.dimensions) ~= layer.size
    layer.dimensions = layer.size;
  end
  layer.range = ones(layer.size, 1) * shallownet.transfer(layer.transferFcn, 'output');
  plan = {layer.dimensions, layer.topologyFcn, layer.distanceFcn};
  if ~any(cellfun('isempty', plan)) && ~isequal(plan, layer.internal)
    for name = plan(2:3)(~cellfun(@exist, plan(2:3)))
      shallownet.lacking('the function ''%s''', name{1});
    end
    layer.positions = feval(layer.topologyFcn, layer.dimensions);
    [layer.distances, layer.internal] = deal(feval(layer.distanceFcn, layer.positions), plan);
  end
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
  else
    port.internal.line = shallownet.port_line(port);
  end
end

function port = sized(port, count)
  port = shallownet.fit(port, ones(count, 1) * [port.internal.floor, 1]);
  port.internal.provisional = true;
end
