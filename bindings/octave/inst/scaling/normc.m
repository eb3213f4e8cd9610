% Y = normc(X) scales each column to length 1. A column of zeros becomes one of equal entries.
function Y = normc(X)
  X = double(X);
  X(:, ~any(X, 1)) = 1;
  Y = X ./ sqrt(sumsq(X, 1));
end
