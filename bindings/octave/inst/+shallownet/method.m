% A trainer and its parameters, as the MEX file takes them. count is the number of samples in a step.
function method = method(p, engine, trainFcn, count)
  if ~shallownet.runs_rules(trainFcn)
    method = p.trainParam;
    method.name = trainFcn;
    % The engine refuses these limits, which scripts try; the nearest numbers do the same.
    for limit = {'mc', 1, 1 - eps; 'lr', 0, realmin; 'mu', 0, 1e-20}'
      if isfield(method, limit{1}) && isscalar(method.(limit{1})) && method.(limit{1}) == limit{2}
        method.(limit{1}) = limit{3};
      end
    end
    if strcmp(engine, 'graph')
      [settings, owners] = shallownet.connections(p);
      learns = shallownet.each(settings, 'learn');
      method.learns = learns(owners);
    end
    return
  end
  batches = struct('trainb', Inf, 'trainbu', Inf, 'trainc', 1, 'trainr', 1, 'trainru', 1, 'trains', count);
  method = struct('name', 'rule', 'batch', batches.(trainFcn), 'shuffle', strncmp(trainFcn, 'trainr', 6));
  rates = cellfun(@learning, shallownet.connections(p));
  for unused = rates([rates.has_unused_rate])(1:min(end, 1))
    warning('shallownet:rate', '%s has no learning rate, so learnParam.lr is ignored, as in the toolbox; learnwh on the same layer adds lr * e * p', unused.name);
  end
  switch engine
    case 'descent'
      [~, owners] = shallownet.connections(p);
      [method.lr, method.mc] = deal([rates.lr](owners), [rates.mc](owners));
      [method.learnFcn, method.sums] = deal('learngdm', getfield(shallownet.measure(p.performFcn), 'sums'));
    case 'chain'
      method = layer_rule(method, p, rates);
    case 'competition'
      method = competition(method, p);
  end
end

function part = learning(settings)
  part = struct('name', settings.learnFcn, 'lr', 1, 'mc', 0, 'has_unused_rate', false);
  if isempty(part.name) || ~settings.learn
    part.lr = 0;
  elseif isfield(shallownet.parameters('learnFcn', part.name), 'lr')
    part.lr = settings.learnParam.lr;
  elseif isfield(settings.learnParam, 'lr')
    part.has_unused_rate = ~isequal(settings.learnParam.lr, 1);
  end
  if strcmp(part.name, 'learngdm')
    part.mc = settings.learnParam.mc;
  end
end

% parts has the bias, if there is one, and then the weights.
function method = layer_rule(method, p, parts)
  names = {parts.name}(~cellfun('isempty', {parts.name}));
  if p.numLayers > 1 || ~p.internal.is_chain
    shallownet.lacking('%s for anything but one layer with one input', names{end});
  elseif any(diff(strcmp(names, 'learnh')))
    shallownet.lacking('learnh together with another learnFcn');
  end
  [method.learnFcn, method.lr, method.bias_lr, method.min_grad] = deal(names{end}, parts(end).lr, 0, 0);
  % learnpn divides a bias's step by the root of 2, which the engine does if the weights use it.
  if p.biasConnect(1)
    method.bias_lr = parts(1).lr * sqrt(2) ^ (strcmp(names{end}, 'learnpn') - strcmp(parts(1).name, 'learnpn'));
  end
  if isinf(method.batch) && isfield(p.trainParam, 'min_grad') && ~shallownet.transfer(p.layers{1}.transferFcn, 'steps')
    method.min_grad = p.trainParam.min_grad;
  end
end

function method = competition(method, p)
  weights = p.inputWeights{1};
  name = weights.learnFcn;
  if p.numInputs ~= 1 || ~strcmp(weights.weightFcn, 'negdist') || ~strcmp(p.layers{1}.transferFcn, 'compet') ...
      || p.numLayers ~= 1 + strncmp(name, 'learnlv', 7)
    shallownet.lacking('%s for networks other than those of newc, newsom and newlvq', name);
  elseif isinf(method.batch) ~= strcmp(name, 'learnsomb')
    shallownet.lacking('%s under %s', name, p.trainFcn);
  end
  for [value, field] = weights.learnParam
    method.(field) = value;
  end
  [method.learnFcn, method.distances, method.lr] = deal(name, p.layers{1}.distances, learning(weights).lr);
  method.bias_lr = p.biasConnect(1) * learning(p.biases{1}).lr;
end
