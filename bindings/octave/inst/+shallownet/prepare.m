% Configures a network if it needs that, and turns samples into what its layers learn from.
% data.weights makes an error count in the targets' own units, and is 0 where something is unknown.
function [p, data] = prepare(p, P, T, Pi, EW)
  shallownet.layers(p);
  [X, data.shape] = shallownet.sequence(P);
  T = shallownet.sequence(T);
  if isempty(X)
    error('shallownet:input', 'there are no samples to learn from');
  elseif isempty(T)
    T = zeros(max(p.outputs{end}.size, 1), columns(X));
  elseif columns(T) ~= columns(X)
    error('shallownet:input', 'there are %d input columns but %d target columns; give a column for each sample', ...
          columns(X), columns(T));
  end
  p = configured(p, X, T);
  port = p.outputs{end};
  shallownet.expect(rows(T), port.size, 'the target');
  [data.inputs, data.Pf] = shallownet.feed(p, X, data.shape, Pi);
  data.raw = T;
  data.unknown = any(isnan(data.inputs), 1);
  data.inputs(:, data.unknown) = 0;
  data.known = sum(~isnan(T), 1) .* ~data.unknown;
  data.targets = shallownet.apply(port, T);
  absent = isnan(data.targets) | data.unknown;
  data.targets(absent) = 0;

  % Column j says how far each target moves with the layer's output j.
  moves = shallownet.reverse(port, [zeros(port.processedSize, 1), full(eye(port.processedSize))]);
  moves = abs(moves(:, 2:end) - moves(:, 1));
  gains = sqrt(sumsq(moves .* shallownet.normalisation(p.performParam, T), 1))';
  EW = shallownet.error_weights(EW, T, data.shape);
  if rows(EW) > 1
    EW = (moves > 0)' * EW;
  end
  facts = shallownet.measure(p.performFcn);
  data.weights = EW .* gains .^ facts.power .* ~absent;
end

function p = configured(p, X, T)
  ports = [p.inputs{1}, p.outputs{end}];
  sizeless = [ports.size] == 0;
  unfitted = [[ports.internal].provisional] & ~cellfun('isempty', {ports.processFcns}) ...
             & [ports.size] == [rows(X), rows(T)];
  if any(sizeless | unfitted)
    examples = {X, T};
    examples(~(sizeless | unfitted)) = {[]};
    p = shallownet.configure(p, examples{:});
    if any(sizeless)
      p = shallownet.initialise(p);
    end
  end
end
