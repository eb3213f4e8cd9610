% [Y, Pf, Af, E, perf] = sim(net, P, Pi, Ai, T)
%
% A network's outputs; net(P, ...) is the same. A matrix P has a sample in each column. A cell array
% is a time sequence with a row for each input, and gives cell arrays. Pi and Ai hold the inputs and
% the layers' outputs that came before P, oldest first, and Pf and Af those to pass on. A sample with
% an unknown (NaN) input gives NaN, unless the network has fixunknowns.
%
% A network with no input, such as Hopfield's, takes one step from the states Ai with
% sim(net, Q, [], Ai), and TS steps with sim(net, {Q TS}, {}, Ai) or sim(net, cell(0, TS), {}, Ai).
function [Y, Pf, Af, E, perf] = sim(net, P = [], varargin)
  p = shallownet.unwrap(net);
  Pi = Ai = T = [];
  if nargin > 2
    [Pi, Ai, T] = shallownet.positional(varargin, 3);
  end
  if p.numInputs == 0
    [X, shape] = deal([], free_running(P, Ai));
  else
    [X, shape] = shallownet.sequence(P);
  end
  ports = p.outputs(p.outputConnect);
  heights = shallownet.sizes(ports);
  if isempty(heights) || ~all([heights, shallownet.sizes(p.inputs)])
    warning('shallownet:unconfigured', 'the network has no size yet, so no outputs; call configure or train first');
    [Y, Pf, Af] = deal(shallownet.shaped(zeros(0, columns(X)), shape), [], []);
  else
    [Y, Pf, history] = shallownet.simulate(p, X, shape, Pi, Ai);
    Y = shallownet.reverse(ports, Y);
    if shape.timed
      Y = shallownet.shaped(Y, shape, heights);
    end
    if nargout > 2
      Af = shallownet.final_states(p, history, shape);
    end
  end
  if nargout > 3
    if isempty(T)
      T = gmultiply(Y, 0);
    end
    E = gsubtract(T, Y);
    perf = perform(net, T, Y);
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
