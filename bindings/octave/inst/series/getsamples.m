% X = getsamples(X, chosen) keeps the chosen columns of a matrix, or of each step of a sequence.
function X = getsamples(X, chosen)
  X = shallownet.cellwise(@(step, ~) step(:, chosen), X, []);
end
