% The inputs behind their history Pi, all processed. Pf is the history to pass on.
function [X, Pf] = with_history(p, X, shape, Pi)
  if p.numInputDelays == 0 && p.numInputs == 1 && rows(X) == p.inputs{1}.size && ~isempty(X)
    Pf = merge(shape.timed, cell(1, 0), X(:, []));
    X = shallownet.apply(p.inputs{1}, X);
    return
  end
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
