% A network's outputs before their processing is undone, its final inputs, and the history that
% final_states takes.
function [Y, Pf, history] = simulate(p, X, shape, Pi, Ai)
  history = [];
  if p.internal.is_chain
    [X, Pf] = shallownet.feed(p, X, shape, Pi);
    [layers, finite] = shallownet.layers(p);
    if isempty(X) || ~finite
      Y = NaN(p.layers{end}.size, columns(X));
    else
      Y = __shallownet__('simulate_chain', struct('layers', {layers}, 'inputs', X));
      Y(:, any(isnan(X), 1)) = NaN;
    end
  else
    [request, Pf] = shallownet.series(p, X, shape, Pi, Ai);
    request.wiring = shallownet.wiring(p);
    result = __shallownet__('simulate_graph', request);
    Y = result.outputs;
    history = result.history;
  end
end
