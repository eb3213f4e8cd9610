% Each row's mean and standard deviation, leaving out NaN.
function [centre, deviation] = moments(X)
  unknown = isnan(X);
  counts = sum(~unknown, 2);
  X(unknown) = 0;
  centre = sum(X, 2) ./ max(counts, 1);
  if nargout > 1
    deviation = sqrt(sumsq((X - centre) .* ~unknown, 2) ./ max(counts - 1, 1));
    deviation(deviation <= 4 * eps(centre)) = 0;
  end
end
