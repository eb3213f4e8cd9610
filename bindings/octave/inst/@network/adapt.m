% [net, Y, E, Pf, Af, ar] = adapt(net, P, T, Pi, Ai)
%
% Learns as it goes, by the weights' learnFcn: once for each cell of a sequence, or once for a whole
% matrix. The outputs Y and errors E are those before each change. net.adaptParam.passes repeats it.
function [net, Y, E, Pf, Af, ar] = adapt(net, P, T = [], varargin)
  p = shallownet.unwrap(net);
  Pi = Ai = [];
  if nargin > 3
    [Pi, Ai] = shallownet.positional(varargin, 2);
  end
  [X, shape] = shallownet.sequence(P);
  targets = shallownet.sequence(T);
  sizes = [size(X), size(targets), shape.count];

  % Scripts adapt to one sample after another, and the request differs only in its numbers.
  plan = net.plan;
  repeats = isstruct(plan) && all(sizes == plan.sizes);
  if repeats
    data = shallownet.sample_set(p, plan.engine, X, targets, shape, Pi, Ai);
    repeats = ~any(data.absent(:));
  end
  if repeats
    engine = plan.engine;
    request = renewed(plan.request, p, data);
  else
    engine = shallownet.engine(p, 'trains');
    [p, data] = shallownet.prepare(p, engine, struct('P', {P}, 'T', {T}, 'Pi', {Pi}, 'Ai', {Ai}));
    [shape, targets] = deal(data.shape, data.raw);
    request = shallownet.request(p, engine, merge(strcmp(p.trainFcn, 'trainbu'), 'trainbu', 'trains'), {data});
    [request.step, request.passes] = deal(shape.count, p.adaptParam.passes);
    net.plan = [];
    if all(sizes) && ~any(data.absent(:)) && ~strcmp(engine, 'competition') && strcmpi(p.performParam.normalization, 'none')
      net.plan = struct('sizes', sizes, 'engine', engine, 'request', emptied(request));
    end
  end
  result = __shallownet__(['adapt_' engine], request);
  net.p = p = shallownet.store(p, engine, result.weights);
  if nargout < 2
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
  if nargout > 4
    if ~isfield(result, 'history')
      result.history = [];
    end
    Af = shallownet.final_states(p, result.history, shape);
  end
  if nargout > 5
    step = @(t, y) perform(net, t, y);
    shape.timed = true;
    perf = cellfun(step, shallownet.shaped(targets, shape), shallownet.shaped(outputs, shape));
    ar = struct('timestep', 1:shape.steps, 'perf', perf);
  end
end

% A request without its samples, which a network should not carry about.
function request = emptied(request)
  [request.training.inputs, request.training.targets, request.training.history] = deal([]);
end

% A planned request with the present weights and new samples.
function request = renewed(request, p, data)
  request.training.inputs = data.inputs;
  request.training.targets = data.targets;
  if isfield(request, 'layers')
    request.layers = shallownet.layers(p);
  else
    request.training.history = data.history;
    request.wiring.weights = shallownet.flatten(p);
  end
end
