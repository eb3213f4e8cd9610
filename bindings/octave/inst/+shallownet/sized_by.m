% Sizes a single layer from ranges or examples P, and from a count of neurons or examples S.
function net = sized_by(net, P, S)
  if isnumeric(S) && isscalar(S) && S >= 1 && S == fix(S)
    S = repmat([0 1], S, 1);
  end
  net = configure(net, P, S);
end
