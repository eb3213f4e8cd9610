% Whether a trainer runs the weights' learnFcn, and not an algorithm of its own.
function answer = runs_rules(trainFcn)
  answer = any(strcmp(trainFcn, {'trainb', 'trainbu', 'trainc', 'trainr', 'trainru', 'trains'}));
end
