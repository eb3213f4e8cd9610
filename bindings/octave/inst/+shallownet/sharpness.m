% The bias with which a radial basis neuron gives 0.5 at the distance spread.
function b = sharpness(spread)
  if ~(isnumeric(spread) && isscalar(spread) && spread > 0)
    error('shallownet:input', 'the spread must be one number above 0');
  end
  b = sqrt(log(2)) / double(spread);
end
