% Configures a network if it needs that, and turns samples into what the engine learns from. given has
% P and T, and may have Pi, Ai and EW. refitted says whether p has changed.
% data.weights makes an error count in the targets' own units, and is 0 where something is unknown.
function [p, data, refitted] = prepare(p, engine, given)
  for name = {'Pi', 'Ai', 'EW'}(~isfield(given, {'Pi', 'Ai', 'EW'}))
    given.(name{1}) = [];
  end
  [X, shape] = shallownet.sequence(given.P);
  [T, target_shape] = shallownet.sequence(given.T);
  if p.numInputs == 0
    [X, shape] = deal(zeros(0, columns(T)), target_shape);
  end
  if columns(X) == 0 || rows(X) == 0 && p.numInputs > 0
    error('shallownet:input', 'there are no samples to learn from');
  elseif isempty(T)
    T = given.T = zeros(sum(max(shallownet.sizes(p.outputs(p.outputConnect)), 1)), columns(X));
  elseif columns(T) ~= columns(X)
    error('shallownet:input', 'there are %d input columns but %d target columns; give a column for each sample', ...
          columns(X), columns(T));
  end
  [p, refitted] = configured(p, given.P, given.T);
  ports = p.outputs(p.outputConnect);
  shallownet.expect(rows(T), sum(shallownet.sizes(ports)), 'the target');
  data = shallownet.sample_set(p, engine, X, T, shape, given.Pi, given.Ai);
  [data.shape, data.raw, data.known] = deal(shape, T, sum(~isnan(T), 1) .* ~data.unknown);

  % Column j says how far each target moves with the layer's output j.
  width = rows(data.targets);
  moves = shallownet.reverse(ports, [zeros(width, 1), full(eye(width))]);
  moves = abs(moves(:, 2:end) - moves(:, 1));
  gains = sqrt(sumsq(moves .* shallownet.normalisation(p.performParam, T), 1))';
  EW = shallownet.error_weights(given.EW, T, shape);
  if rows(EW) > 1
    EW = (moves > 0)' * EW;
  end
  facts = shallownet.measure(p.performFcn);
  data.weights = EW .* gains .^ facts.power .* ~data.absent;
end

function [p, needed] = configured(p, P, T)
  [inputs, outputs] = deal(p.inputs', p.outputs(p.outputConnect));
  ports = [inputs{:}, outputs{:}];
  sizeless = [ports.size] == 0;
  unfitted = [[ports.internal].provisional] & ~cellfun('isempty', {ports.processFcns});
  needed = any(sizeless | unfitted);
  if needed
    examples = [shallownet.examples(inputs, P, 'inputs'), shallownet.examples(outputs, T, 'outputs')];
    examples(~(sizeless | unfitted & [ports.size] == cellfun('size', examples, 1))) = {[]};
    p = shallownet.configure(p, examples(1:p.numInputs), examples(p.numInputs + 1:end));
    if any(sizeless)
      p = shallownet.initialise(p);
    end
  end
end
