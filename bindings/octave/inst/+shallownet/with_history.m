% The inputs behind their history Pi, all processed. Pf is the history to pass on.
function [X, Pf] = with_history(p, X, shape, Pi)
  heights = shallownet.sizes(p.inputs);
  if columns(X) == 0 || isempty(heights)
    X = zeros(sum(heights), shape.count * shape.steps);
  end
  shallownet.expect(rows(X), sum(heights), 'the input');
  shape.steps = p.numInputDelays;
  X = [shallownet.states(Pi, heights, shape, 'Pi'), X];
  Pf = shallownet.shaped(X(:, end - shape.steps * shape.count + 1:end), shape, heights);
  X = shallownet.apply(p.inputs, X);
end
