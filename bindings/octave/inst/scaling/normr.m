% Y = normr(X) scales each row to length 1. A row of zeros becomes one of equal entries.
function Y = normr(X)
  Y = normc(X')';
end
