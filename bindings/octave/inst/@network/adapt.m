% [net, Y, E, Pf, Af, ar] = adapt(net, P, T, Pi, Ai)
%
% Learns as it goes, by the weights' learnFcn: once for each cell of a sequence, or once for a whole
% matrix. The outputs Y and errors E are those before each change. net.adaptParam.passes repeats it.
function [net, Y, E, Pf, Af, ar] = adapt(net, P, T = [], Pi = [], Ai = [], varargin)
  if ~isa(net, 'network')
    shallownet.unwrap(net);
  end
  plan = net.plan;
  learning = plan.learning;
  wanted = nargout;
  % Scripts adapt to one sample after another, so that case takes as few statements as it can.
  if wanted < 6 && isstruct(learning) && learning.steps
    [form, command, request, samples, parts, neurons] = learning.stepping{:};
    [X, history, Pf] = one_step(form, P, Pi, Ai, wanted > 3);
    targets = scaled = matched(T, form.T);
    if targets == targets
      if form.is_linear
        [offset, gain, base] = form.back{:};
        scaled = (targets - offset) .* gain + base;
      else
        scaled = shallownet.apply(form.outputs, targets);
      end
    end
    if X == X && scaled == scaled
      samples.inputs = X;
      samples.targets = scaled;
      if form.is_chain
        request.layers = plan.request.layers;
      else
        samples.history = history;
        request.wiring.weights = plan.flat;
      end
      request.training = samples;
      result = __shallownet__(command, request);

      plan.flat = weights = result.weights;
      p = net.p;
      for part = parts
        [name, k, places] = part{:};
        p.(name){k}(:) = weights(places);
      end
      if p.internal.is_chain
        % A layer with no biases has zeros in their place.
        weights = [0, weights];
        for layer = neurons
          [k, places] = layer{:};
          plan.request.layers{k}.neurons(:) = weights(places);
        end
        plan.runs = ~nnz(0 * weights);
      else
        plan.request.wiring.weights = weights;
      end
      net.p = p;
      net.plan = plan;

      if form.is_linear
        Y = (result.outputs - base) ./ gain + offset;
      else
        Y = shallownet.reverse(form.outputs, result.outputs);
      end
      E = targets - Y;
      if iscell(P)
        Y = mat2cell(Y, form.T.heights);
        E = mat2cell(E, form.T.heights);
      end
      if wanted > 4
        Af = last_states(p, result, struct('timed', iscell(P), 'count', 1), form.Ai.heights);
      end
      return
    end
  end

  p = net.p;
  if nargin > 3
    [Pi, Ai] = shallownet.positional({Pi, Ai}, 2);
  end
  [X, shape] = shallownet.sequence(P);
  targets = shallownet.sequence(T);
  sizes = [size(X), size(targets), shape.count];
  repeats = isstruct(learning) && all(sizes == learning.sizes);
  if repeats
    data = shallownet.sample_set(p, learning.engine, X, targets, shape, Pi, Ai);
    repeats = ~any(data.absent(:));
  end
  if repeats
    engine = learning.engine;
    request = learning.request;
    request.training.inputs = data.inputs;
    request.training.targets = data.targets;
    if learning.is_chain
      request.layers = plan.request.layers;
    else
      request.training.history = data.history;
      request.wiring.weights = plan.flat;
    end
  else
    engine = shallownet.engine(p, 'trains');
    [p, data, refitted] = shallownet.prepare(p, engine, struct('P', {P}, 'T', {T}, 'Pi', {Pi}, 'Ai', {Ai}));
    if refitted
      net = network(p);
    end
    [shape, targets] = deal(data.shape, data.raw);
    request = shallownet.request(p, engine, merge(strcmp(p.trainFcn, 'trainbu'), 'trainbu', 'trains'), {data});
    [request.step, request.passes] = deal(shape.count, p.adaptParam.passes);
    learning = [];
    if all(sizes) && ~any(data.absent(:)) && ~strcmp(engine, 'competition') && strcmpi(p.performParam.normalization, 'none')
      learning = struct('sizes', sizes, 'engine', engine, 'is_chain', strcmp(engine, 'chain'), ...
                        'request', emptied(request), 'steps', false);
    end
  end
  result = __shallownet__(['adapt_' engine], request);
  if repeats && sizes(2) == 1 && ~learning.steps
    learning = for_steps(learning, p, numel(result.weights));
  end
  p = shallownet.store(p, engine, result.weights);
  net = reweighed(net, p, learning);
  if wanted < 2
    return
  end

  if strcmp(engine, 'competition')
    result.outputs = zeros(size(data.targets));
    result.outputs(:, data.known > 0) = merge(p.numLayers > 1, p.LW{end, 1}, eye(rows(p.IW{1})))(:, result.winners);
  end
  result.outputs(:, data.unknown) = NaN;
  ports = p.outputs(p.outputConnect);
  Y = outputs = shallownet.reverse(ports, result.outputs);
  E = targets - outputs;
  if shape.timed
    Y = shallownet.shaped(Y, shape, shallownet.sizes(ports));
    E = shallownet.shaped(E, shape, shallownet.sizes(ports));
  end
  Pf = data.Pf;
  if wanted > 4
    Af = last_states(p, result, shape);
  end
  if wanted > 5
    step = @(t, y) perform(net, t, y);
    shape.timed = true;
    perf = cellfun(step, shallownet.shaped(targets, shape), shallownet.shaped(outputs, shape));
    ar = struct('timestep', 1:shape.steps, 'perf', perf);
  end
end

function Af = last_states(p, result, varargin)
  if ~isfield(result, 'history')
    result.history = [];
  end
  Af = shallownet.final_states(p, result.history, varargin{:});
end

% A request without its samples, which a network should not carry about.
function request = emptied(request)
  [request.training.inputs, request.training.targets, request.training.history] = deal([]);
end

% Adds what single steps need, once they repeat. Storing the numbers 1 to count as weights shows where
% each of the engine's goes, in the network's fields and in a chain's neurons.
function learning = for_steps(learning, p, count)
  form = step_form(p, learning.is_chain);
  p = shallownet.store(p, learning.engine, 1:count);
  parts = neurons = {};
  for name = {'IW', 'LW', 'b'}
    for k = find(~cellfun('isempty', p.(name{1})(:)'))
      parts(:, end + 1) = {name{1}; k; p.(name{1}){k}(:)};
    end
  end
  if p.internal.is_chain
    neurons = [num2cell(1:p.numLayers); cellfun(@(layer) layer.neurons(:) + 1, shallownet.layers(p), 'UniformOutput', false)];
  end
  % Each field takes the MEX file time to copy.
  samples = rmfield(learning.request.training, {'known', 'history'});
  learning.steps = isstruct(form);
  learning.stepping = {form, ['adapt_' learning.engine], rmfield(learning.request, 'training'), samples, parts, neurons};
end
