% What the first layer sees: the inputs processed, and stacked by delay. Pf is the history to pass on.
function [X, Pf] = feed(p, X, shape, Pi)
  port = p.inputs{1};
  if columns(X) == 0
    X = zeros(port.size, 0);
  end
  shallownet.expect(rows(X), port.size, 'the input');
  history = shallownet.sequence(Pi);
  depth = p.numInputDelays * shape.count;
  if isempty(history) || depth == 0
    history = zeros(port.size, depth);
  elseif any(size(history) ~= [port.size, depth])
    error('shallownet:input', 'Pi must hold %d earlier steps of size %dx%d', p.numInputDelays, port.size, shape.count);
  end
  X = [history, X];
  shape.steps = p.numInputDelays;
  Pf = shallownet.shaped(X(:, end - depth + 1:end), shape);
  X = shallownet.apply(port, X);
  delays = p.inputWeights{1}.delays;
  if ~isequal(delays, 0)
    tap = @(delay) X(:, (depth + 1:end) - delay * shape.count);
    X = vertcat(arrayfun(tap, delays, 'UniformOutput', false){:});
  end
end
