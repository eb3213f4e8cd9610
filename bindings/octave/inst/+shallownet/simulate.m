% The outputs of described layers, NaN where an input or a weight is not a number.
function Y = simulate(layers, X)
  if isempty(X) || ~all(cellfun(@(layer) all(isfinite(layer.neurons(:))), layers))
    Y = NaN(columns(layers{end}.neurons), columns(X));
  else
    Y = __shallownet__('simulate', struct('layers', {layers}, 'inputs', X));
    Y(:, any(isnan(X), 1)) = NaN;
  end
end
