% The fields of a feed-forward network that scales and divides its data, with no sizes at its ends.
% Transfer functions that are not given are tansig, and purelin for the output.
function p = multilayer(name, hidden, transfers, trainFcn, learnFcn = 'learngdm', performFcn = 'mse')
  hidden = vec(shallownet.numbers(hidden, 'the sizes of the hidden layers'))';
  defaults = [repmat({'tansig'}, 1, numel(hidden)), {'purelin'}];
  [defaults{:}] = shallownet.with_defaults(transfers, defaults{:});
  p = shallownet.chained(name, [hidden, 0], defaults, 'initnw', learnFcn);
  p = shallownet.put(p, 'trainFcn', trainFcn);
  p = shallownet.put(p, 'performFcn', performFcn);
  p = shallownet.put(p, 'divideFcn', 'dividerand');
  p.inputs{1} = shallownet.put(p.inputs{1}, 'processFcns', {'removeconstantrows', 'mapminmax'});
  p.outputs{end} = shallownet.put(p.outputs{end}, 'processFcns', {'removeconstantrows', 'mapminmax'});
end
