% A network as the MEX file takes it to make a model. A model only shifts and scales its columns,
% but all processing here is linear, so the rest is measured here for the engine to fold in.
function request = model(p, input_names, target_names)
  ports = p.outputs(p.outputConnect);
  if p.numInputs == 0 || isempty(ports)
    shallownet.lacking('model files and genFunction for a network with no input or no output');
  elseif ~all(shallownet.sizes([p.inputs', p.layers', ports]))
    error('shallownet:input', 'the network has no size yet; call configure or train first');
  end
  request.delays = p.numInputDelays * p.internal.is_chain;
  [request.front, request.inputs, request.features] = front(p.inputs, input_names, request.delays + 1);
  if p.internal.is_chain
    [request.layers, request.taps] = deal(shallownet.layers(p), double(p.inputWeights{1}.delays));
    [request.layers{end}.neurons, request.outputs] = back(ports, request.layers{end});
    request.layers{end}.biased = true;
  else
    request = with_graph(request, p, ports);
  end
  count = sum(shallownet.sizes(ports));
  request.targets = num2cell(struct('name', named(target_names, 'y', count)));
  transfer = p.layers{find(p.outputConnect, 1)}.transferFcn;
  request.may_classify = count > 1 && isscalar(ports) && ~isfield(request, 'back') ...
                         && isequal([request.outputs.centre, request.outputs.spread], repmat([0 1], count, 1));
  request.softmax = strcmp(transfer, 'softmax');
  request.kind = merge(p.numLayers > 1, 'mlp', merge(shallownet.transfer(transfer, 'steps'), 'perceptron', 'adaline'));
  [request.trainer, request.description, request.rows] = deal(p.trainFcn, [p.name ', from Octave'], p.internal.rows);
end

function request = with_graph(request, p, ports)
  request.wiring = shallownet.wiring(p);
  request.rest = shallownet.apply(p.inputs, zeros(numel(request.inputs), 1));
  [scaling, is_whole] = as_scaling(p.inputs);
  if is_whole
    request = rmfield(setfield(request, 'features', scaling), 'front');
  end
  [request.outputs, is_whole] = as_scaling(ports);
  if ~is_whole
    [centre, moves] = reversal(ports);
    request.back = [moves, centre]';
  end
end

% The processing of some inputs or outputs as a model's scaling, or none if it is more than that.
function [scaling, is_whole] = as_scaling(ports)
  is_whole = all(cellfun(@(port) isstruct(port.internal.line) && all(port.internal.line.gain > 0), ports));
  scaling = struct('fill', [], 'centre', [], 'spread', []);
  for port = [ports{:}]
    line = merge(is_whole, port.internal.line, struct('offset', 0, 'gain', 1, 'base', 0));
    column = ones(port.size, 1);
    scaling.fill = [scaling.fill; port.internal.mean];
    scaling.centre = [scaling.centre; column .* (line.offset - line.base ./ line.gain)];
    scaling.spread = [scaling.spread; column ./ line.gain];
  end
end

function names = named(names, stem, count)
  if isempty(names)
    names = ostrsplit(sprintf([stem '%d '], 1:count), ' ', true);
  end
  names = cellstr(names)(:)';
  if numel(names) ~= count || numel(unique(names)) ~= count
    error('shallownet:input', 'expected %d different names, but found %d', count, numel(unique(names)));
  end
end

function [map, inputs, scaling] = front(ports, names, steps)
  stacked = @(part) vertcat(cellfun(part, ports, 'UniformOutput', false){:});
  [range, fill] = deal(stacked(@(port) port.range), stacked(@(port) port.internal.mean));
  [centre, spread] = shallownet.middle(range);
  count = rows(range);
  at = @(base, values) shallownet.apply(ports, merge(logical(eye(count)), repmat(values, 1, count), repmat(base, 1, count)));
  origin = shallownet.apply(ports, centre);
  of_values = at(centre, centre + spread) - origin;
  of_gaps = at(fill, NaN(size(fill))) - shallownet.apply(ports, fill);
  marks_gaps = ~any(isnan(of_gaps), 1) & any(of_gaps, 1);

  % Each input gives its value and then, if fixunknowns marks its gaps, a 1 for a gap.
  used = [true(size(marks_gaps)); marks_gaps](:);
  map = struct('origin', origin, 'effects', reshape([of_values; of_gaps], rows(origin), [])(:, used));
  column = @(values, for_gaps) repmat([values'; repmat(for_gaps, size(values'))](used), steps, 1);
  scaling = struct('fill', column(fill, 0), 'centre', column(centre, 0), 'spread', column(spread, 1));
  ends = num2cell(merge(isfinite(range), range, [centre, centre])');
  inputs = num2cell(struct('name', named(names, 'x', count), 'min', ends(1, :), 'max', ends(2, :), ...
                           'marks_gaps', num2cell(marks_gaps)));
end

% Undoing the outputs' processing gives centre + moves * Y.
function [centre, moves] = reversal(ports)
  count = sum(shallownet.each(ports, 'processedSize'));
  centre = shallownet.reverse(ports, zeros(count, 1));
  moves = shallownet.reverse(ports, full(eye(count))) - centre;
  if any(isnan(moves(:)))
    shallownet.lacking('models whose outputs are processed by fixunknowns');
  end
end

function [neurons, scaling] = back(ports, layer)
  [centre, moves] = reversal(ports);
  if any(sum(moves ~= 0, 2) > 1) || any(moves(:) < 0)
    shallownet.lacking('models of a plain chain whose outputs are processed by processpca');
  end
  neurons = layer.neurons * (moves' ~= 0);
  % A constant target gets a neuron with no weights, which softmax must not count.
  constant = ~any(moves, 2);
  if any(strcmp(layer.transfer, {'softmax', 'compet'}))
    neurons(end, constant) = -1e4;
  else
    centre(constant) -= feval(layer.transfer, 0);
  end
  scaling = struct('fill', centre, 'centre', centre, 'spread', sum(moves, 2) + constant);
end
