% A network's outputs before their processing is undone, and its final delay states.
function [Y, Pf, Af] = simulate(p, X, shape, Pi, Ai)
  history = [];
  if p.internal.is_chain
    [X, Pf] = shallownet.feed(p, X, shape, Pi);
    layers = shallownet.layers(p);
    if isempty(X) || ~all(cellfun(@(layer) all(isfinite(layer.neurons(:))), layers))
      Y = NaN(p.layers{end}.size, columns(X));
    else
      Y = __shallownet__('simulate_chain', struct('layers', {layers}, 'inputs', X));
      Y(:, any(isnan(X), 1)) = NaN;
    end
  else
    [request, Pf] = shallownet.series(p, X, shape, Pi, Ai);
    result = __shallownet__('simulate_wired', setfield(request, 'wiring', shallownet.wiring(p)));
    [Y, history] = deal(result.outputs, result.history);
  end
  Af = shallownet.final_states(p, history, shape);
end
