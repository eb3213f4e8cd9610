% Y = fromnndata(X, toMatrix, columnSamples, cellTime) undoes tonndata.
function Y = fromnndata(X, toMatrix = true, columnSamples = true, ~)
  turn = merge(logical(columnSamples), @(A) A, @transpose);
  if toMatrix
    Y = turn(shallownet.sequence(X));
  else
    Y = cellfun(turn, X, 'UniformOutput', false);
  end
end
