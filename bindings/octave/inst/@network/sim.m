% [Y, Pf, Af, E, perf] = sim(net, P, Pi, Ai, T)
%
% A network's outputs; net(P, ...) is the same. A matrix P has a sample in each column. A cell array
% is a time sequence with a row for each input, and gives cell arrays. Pi and Ai hold the inputs and
% the layers' outputs that came before P, oldest first, and Pf and Af those to pass on. A sample with
% an unknown (NaN) input gives NaN, unless the network has fixunknowns.
%
% A network with no input, such as Hopfield's, takes one step from the states Ai with
% sim(net, Q, [], Ai), and TS steps with sim(net, {Q TS}, {}, Ai) or sim(net, cell(0, TS), {}, Ai).
function [Y, Pf, Af, E, perf] = sim(net, P = [], Pi = [], Ai = [], varargin)
  if ~isa(net, 'network')
    shallownet.unwrap(net);
  end
  plan = net.plan;
  form = plan.form;
  wanted = nargout;
  if plan.runs && wanted < 4 && isstruct(form)
    [X, history, Pf] = one_step(form, P, Pi, Ai, wanted > 1);
    if X == X
      request = plan.request;
      request.inputs = X;
      if form.is_chain
        Y = __shallownet__('simulate_chain', request);
      else
        request.history = history;
        result = __shallownet__('simulate_graph', request);
        Y = result.outputs;
        history = result.history;
      end
      if form.is_linear
        [offset, gain, base] = form.back{:};
        Y = (Y - base) ./ gain + offset;
      else
        Y = shallownet.reverse(form.outputs, Y);
      end
      if iscell(P)
        Y = mat2cell(Y, form.T.heights);
      end
      if wanted > 2
        Af = shallownet.final_states(net.p, history, struct('timed', iscell(P), 'count', 1), form.Ai.heights);
      end
      return
    end
  end

  p = net.p;
  T = [];
  if nargin > 2
    [Pi, Ai, T] = shallownet.positional([{Pi, Ai}, varargin], 3);
  end
  if p.numInputs == 0
    [X, shape] = deal([], free_running(P, Ai));
  else
    [X, shape] = shallownet.sequence(P);
  end
  if isempty(plan.request)
    warning('shallownet:unconfigured', 'the network has no size yet, so no outputs; call configure or train first');
    [Y, Pf, Af] = deal(shallownet.shaped(zeros(0, columns(X)), shape), [], []);
  else
    [Y, Pf, history] = simulate(p, plan, X, shape, Pi, Ai);
    ports = p.outputs(p.outputConnect);
    Y = shallownet.reverse(ports, Y);
    if shape.timed
      Y = shallownet.shaped(Y, shape, shallownet.sizes(ports));
    end
    if wanted > 2
      Af = shallownet.final_states(p, history, shape);
    end
  end
  if wanted > 3
    if isempty(T)
      T = gmultiply(Y, 0);
    end
    E = gsubtract(T, Y);
    perf = perform(net, T, Y);
  end
end

% The outputs before their processing is undone, the final inputs, and the history that final_states takes.
function [Y, Pf, history] = simulate(p, plan, X, shape, Pi, Ai)
  history = [];
  if p.internal.is_chain
    [X, Pf] = shallownet.feed(p, X, shape, Pi);
    if isempty(X) || ~plan.runs
      Y = NaN(p.layers{end}.size, columns(X));
    else
      plan.request.inputs = X;
      Y = __shallownet__('simulate_chain', plan.request);
      Y(:, any(isnan(X), 1)) = NaN;
    end
  else
    [request, Pf] = shallownet.series(p, X, shape, Pi, Ai);
    request.wiring = plan.request.wiring;
    result = __shallownet__('simulate_graph', request);
    Y = result.outputs;
    history = result.history;
  end
end

function shape = free_running(P, Ai)
  shape = struct('timed', iscell(P), 'count', 1, 'steps', 1);
  if ~iscell(P)
    shape.count = max([P(:); 1]);
  elseif all(cellfun('isempty', P(:)))
    shape.steps = columns(P);
  else
    [shape.count, shape.steps] = deal(merge(numel(P) > 1, P{1}, 1), P{end});
  end
  if ~isempty(Ai)
    shape.count = columns([{}, Ai]{end});
  end
end
