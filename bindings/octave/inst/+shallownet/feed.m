% What the first layer of a chain sees: the inputs processed, and stacked by delay.
function [X, Pf] = feed(p, X, shape, Pi)
  [X, Pf] = shallownet.with_history(p, X, shape, Pi);
  delays = p.inputWeights{1}.delays;
  if ~isscalar(delays) || delays > 0
    tap = @(delay) X(:, (p.numInputDelays * shape.count + 1:end) - delay * shape.count);
    X = vertcat(arrayfun(tap, delays, 'UniformOutput', false){:});
  end
end
