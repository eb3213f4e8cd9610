% Inputs and delay states, as the MEX file takes them for a wired network.
function [series, Pf] = series(p, X, shape, Pi, Ai)
  [X, Pf] = shallownet.with_history(p, X, shape, Pi);
  states = shallownet.states(Ai, shallownet.sizes(p.layers), setfield(shape, 'steps', p.numLayerDelays), 'Ai');
  earlier = p.numInputDelays * shape.count;
  padded = @(part) [zeros(rows(part), max(earlier, columns(states)) - columns(part)), part];
  series = struct('inputs', X(:, earlier + 1:end), 'history', [padded(X(:, 1:earlier)); padded(states)], ...
                  'count', shape.count, 'steps', shape.steps);
end
