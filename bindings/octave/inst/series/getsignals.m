% X = getsignals(X, chosen) keeps the chosen signals of a sequence.
function X = getsignals(X, chosen)
  X = merge(iscell(X), X, {X})(chosen, :);
end
