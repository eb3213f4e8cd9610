% A network as the MEX file takes it to make a model. A model only shifts and scales its columns,
% but all processing here is linear, so the rest is measured here for the engine to fold in.
function request = model(p, input_names, target_names)
  if ~p.internal.is_chain
    shallownet.lacking('model files and genFunction for a %s; they take one input and a plain chain of layers', p.name);
  end
  request.layers = shallownet.layers(p);
  if p.inputs{1}.size == 0 || p.layers{end}.size == 0
    error('shallownet:input', 'the network has no size yet; call configure or train first');
  end
  [request.front, request.inputs, request.features] = front(p.inputs{1}, input_names, p.numInputDelays + 1);
  request.taps = double(p.inputWeights{1}.delays);
  [request.layers{end}.neurons, request.outputs] = back(p.outputs{end}, request.layers{end});
  request.layers{end}.biased = true;
  request.targets = num2cell(struct('name', named(target_names, 'y', p.outputs{end}.size)));
  transfer = p.layers{end}.transferFcn;
  request.classifies = strcmp(transfer, 'softmax') && p.outputs{end}.size > 1 ...
                       && isequal([request.outputs.centre, request.outputs.spread], repmat([0 1], p.outputs{end}.size, 1));
  request.kind = merge(p.numLayers > 1, 'mlp', merge(shallownet.transfer(transfer, 'steps'), 'perceptron', 'adaline'));
  [request.trainer, request.description] = deal(p.trainFcn, [p.name ', from Octave']);
  [request.delays, request.rows] = deal(p.numInputDelays, p.internal.rows);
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

function [map, inputs, scaling] = front(port, names, steps)
  [centre, spread] = shallownet.middle(port.range);
  fill = port.internal.mean;
  at = @(base, values) shallownet.apply(port, merge(logical(eye(port.size)), repmat(values, 1, port.size), repmat(base, 1, port.size)));
  origin = shallownet.apply(port, centre);
  of_values = at(centre, centre + spread) - origin;
  of_gaps = at(fill, NaN(size(fill))) - shallownet.apply(port, fill);
  marks_gaps = ~any(isnan(of_gaps), 1) & any(of_gaps, 1);

  % Each input gives its value and then, if fixunknowns marks its gaps, a 1 for a gap.
  used = [true(size(marks_gaps)); marks_gaps](:);
  map = struct('origin', origin, 'effects', reshape([of_values; of_gaps], rows(origin), [])(:, used));
  column = @(values, for_gaps) repmat([values'; repmat(for_gaps, size(values'))](used), steps, 1);
  scaling = struct('fill', column(fill, 0), 'centre', column(centre, 0), 'spread', column(spread, 1));
  ends = num2cell(merge(isfinite(port.range), port.range, [centre, centre])');
  inputs = num2cell(struct('name', named(names, 'x', port.size), 'min', ends(1, :), 'max', ends(2, :), ...
                           'marks_gaps', num2cell(marks_gaps)));
end

function [neurons, scaling] = back(port, layer)
  centre = shallownet.reverse(port, zeros(port.processedSize, 1));
  moves = shallownet.reverse(port, full(eye(port.processedSize))) - centre;
  if any(sum(moves ~= 0, 2) > 1) || any(isnan(moves(:))) || any(moves(:) < 0)
    shallownet.lacking('models whose outputs are processed by processpca or fixunknowns');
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
