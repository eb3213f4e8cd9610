% X = gettimesteps(X, chosen) keeps the chosen steps of a sequence.
function X = gettimesteps(X, chosen)
  X = merge(iscell(X), X, {X})(:, chosen);
end
