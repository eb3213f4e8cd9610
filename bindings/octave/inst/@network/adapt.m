% [net, Y, E, Pf, Af, ar] = adapt(net, P, T, Pi)
%
% Learns as it goes, by the weights' learnFcn: once for each cell of a sequence, or once for a whole
% matrix. The outputs Y and errors E are those before each change. net.adaptParam.passes repeats it.
function [net, Y, E, Pf, Af, ar] = adapt(net, P, T = [], varargin)
  [Pi, ~] = shallownet.positional(varargin, 2);
  [p, data] = shallownet.prepare(shallownet.unwrap(net), P, T, Pi, 1);
  all_samples = 1:columns(data.inputs);
  request = shallownet.request(p, shallownet.rule(p, Inf, false), data, all_samples);
  request.step = data.shape.count;
  request.passes = p.adaptParam.passes;
  if any(strcmp(p.performFcn, {'sse', 'sae'}))
    request.factor *= data.shape.count / numel(all_samples);
  end
  result = __shallownet__('adapt', request);
  p = shallownet.store(p, result.weights);
  net = network(p);

  result.outputs(:, data.unknown) = NaN;
  outputs = shallownet.reverse(p.outputs{end}, result.outputs);
  Y = shallownet.shaped(outputs, data.shape);
  E = shallownet.shaped(data.raw - outputs, data.shape);
  Pf = data.Pf;
  Af = merge(data.shape.timed, cell(p.numLayers, 0), []);
  if nargout > 5
    step = @(t, y) perform(net, t, y);
    data.shape.timed = true;
    perf = cellfun(step, shallownet.shaped(data.raw, data.shape), shallownet.shaped(outputs, data.shape));
    ar = struct('timestep', 1:data.shape.steps, 'perf', perf);
  end
end
