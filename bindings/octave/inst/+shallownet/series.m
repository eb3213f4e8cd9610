% Inputs and delay states, as the MEX file takes them for a layer graph.
function [series, Pf] = series(p, X, shape, Pi, Ai)
  [X, Pf] = shallownet.with_history(p, X, shape, Pi);
  earlier = p.numInputDelays * shape.count;
  history = [];
  if earlier > 0 || p.numLayerDelays > 0
    past = shape;
    past.steps = p.numLayerDelays;
    states = shallownet.states(Ai, shallownet.sizes(p.layers), past, 'Ai');
    width = max(earlier, columns(states));
    history = [zeros(rows(X), width - earlier), X(:, 1:earlier); zeros(rows(states), width - columns(states)), states];
    X = X(:, earlier + 1:end);
  end
  series = struct('inputs', X, 'history', history, 'count', shape.count, 'steps', shape.steps);
end
