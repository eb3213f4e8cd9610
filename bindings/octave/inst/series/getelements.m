% X = getelements(X, chosen) keeps the chosen rows of a matrix, or of each step of a sequence.
function X = getelements(X, chosen)
  X = shallownet.cellwise(@(step, ~) step(chosen, :), X, []);
end
