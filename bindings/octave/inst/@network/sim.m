% [Y, Pf, Af, E, perf] = sim(net, P, Pi, Ai, T)
%
% A network's outputs; net(P, ...) is the same. A matrix P has a sample in each column. A cell array
% is a time sequence, and gives cell arrays. Pi holds the inputs that came before P, oldest first,
% and Pf those to pass on. A sample with an unknown (NaN) input gives NaN, unless the network has
% fixunknowns.
%
% A Hopfield network takes one step from the states Ai with sim(net, Q, [], Ai), and TS steps with
% sim(net, {Q TS}, {}, {Ai}).
function [Y, Pf, Af, E, perf] = sim(net, P = [], varargin)
  p = shallownet.unwrap(net);
  [Pi, Ai, T] = shallownet.positional(varargin, 3);
  if p.numInputs == 0
    [Y, Pf, Af] = recall(p, P, Ai);
    return
  end
  layers = shallownet.layers(p);
  [X, shape] = shallownet.sequence(P);
  if p.inputs{1}.size == 0 || p.layers{end}.size == 0
    warning('shallownet:unconfigured', 'the network has no size yet, so no outputs; call configure or train first');
    [Y, Pf] = deal(zeros(0, columns(X)), []);
  else
    [X, Pf] = shallownet.feed(p, X, shape, Pi);
    Y = shallownet.reverse(p.outputs{end}, shallownet.simulate(layers, X));
  end
  Y = shallownet.shaped(Y, shape);
  Af = merge(shape.timed, cell(p.numLayers, 0), []);
  if nargout > 3
    if isempty(T)
      T = gmultiply(Y, 0);
    end
    E = gsubtract(T, Y);
    perf = perform(net, T, Y);
  end
end

function [Y, Pf, Af] = recall(p, P, Ai)
  if ~isequal(p.layerConnect, true) || ~isequal(p.layerWeights{1}.delays, 1)
    shallownet.lacking('networks with no input, other than one layer that feeds itself');
  end
  [count, steps] = deal(1);
  if ~iscell(P)
    count = max([P(:); 1]);
  elseif all(cellfun('isempty', P(:)))
    steps = columns(P);
  else
    steps = P{end};
    count = merge(numel(P) > 1, P{1}, 1);
  end
  state = shallownet.sequence(Ai);
  if isempty(state)
    state = zeros(p.layers{1}.size, count);
  end
  shallownet.expect(rows(state), p.layers{1}.size, 'Ai');
  request = struct('layers', {{shallownet.layer(p, 1, p.LW{1})}}, 'state', state, 'steps', steps);
  shape = struct('timed', iscell(P), 'count', columns(state), 'steps', steps);
  Y = shallownet.shaped(__shallownet__('iterate', request), shape);
  if iscell(P)
    [Pf, Af] = deal({}, [{state}, Y](end));
  else
    [Pf, Af] = deal([], Y);
  end
end
