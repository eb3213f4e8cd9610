% [net, Y, E, Pf, Af, ar] = adapt(net, P, T, Pi, Ai)
%
% Learns as it goes, by the weights' learnFcn: once for each cell of a sequence, or once for a whole
% matrix. The outputs Y and errors E are those before each change. net.adaptParam.passes repeats it.
function [net, Y, E, Pf, Af, ar] = adapt(net, P, T = [], varargin)
  [Pi, Ai] = shallownet.positional(varargin, 2);
  p = shallownet.unwrap(net);
  engine = shallownet.engine(p, 'trains');
  [p, data] = shallownet.prepare(p, engine, struct('P', {P}, 'T', {T}, 'Pi', {Pi}, 'Ai', {Ai}));
  request = shallownet.request(p, engine, merge(strcmp(p.trainFcn, 'trainbu'), 'trainbu', 'trains'), {data});
  [request.step, request.passes] = deal(data.shape.count, p.adaptParam.passes);
  result = __shallownet__(['adapt_' engine], request);
  p = shallownet.store(p, engine, result.weights);
  net = network(p);

  if strcmp(engine, 'competition')
    result.outputs = zeros(size(data.targets));
    result.outputs(:, data.known > 0) = merge(p.numLayers > 1, p.LW{end, 1}, eye(rows(p.IW{1})))(:, result.winners);
  end
  result.outputs(:, data.unknown) = NaN;
  ports = p.outputs(p.outputConnect);
  outputs = shallownet.reverse(ports, result.outputs);
  Y = shallownet.shaped(outputs, data.shape, shallownet.sizes(ports));
  E = shallownet.shaped(data.raw - outputs, data.shape, shallownet.sizes(ports));
  Pf = data.Pf;
  if ~isfield(result, 'history')
    result.history = [];
  end
  Af = shallownet.final_states(p, result.history, data.shape);
  if nargout > 5
    step = @(t, y) perform(net, t, y);
    data.shape.timed = true;
    perf = cellfun(step, shallownet.shaped(data.raw, data.shape), shallownet.shaped(outputs, data.shape));
    ar = struct('timestep', 1:data.shape.steps, 'perf', perf);
  end
end
