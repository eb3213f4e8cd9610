% The method that runs the weights' learnFcn on batches of the given size.
function method = rule(p, batch, shuffle)
  [~, settings] = shallownet.chain(p);
  parts = cellfun(@learning, [settings, p.biases(p.biasConnect)(:)']);
  names = {parts.name};
  method = struct('name', 'rule', 'batch', batch, 'shuffle', shuffle, 'min_grad', 0, 'lr', parts(1).lr);
  if all(cellfun('isempty', names))
    error('shallownet:input', 'no weight has a learnFcn; set net.inputWeights{1,1}.learnFcn');
  elseif any(strncmp(names, 'learngd', 7))
    if ~all(strncmp(names, 'learngd', 7)) || any(diff([parts.lr])) || any(diff([parts.mc]))
      shallownet.lacking('learngd and learngdm with settings that differ between weights');
    end
    method.name = merge(isinf(batch), 'traingdm', 'incremental');
    method.mc = parts(1).mc;
  elseif p.numLayers > 1
    shallownet.lacking('%s for networks of several layers', names{find(~cellfun('isempty', names), 1)});
  else
    names(cellfun('isempty', names)) = [];
    if any(diff(strcmp(names, 'learnh')))
      shallownet.lacking('learnh beside another learnFcn');
    end
    method.learnFcn = names{1};
    % learnpn divides a bias's step by the root of 2, which the engine does if the weights use it.
    method.bias_lr = 0;
    if p.biasConnect(1)
      method.bias_lr = parts(2).lr * sqrt(2) ^ (strcmp(names{1}, 'learnpn') - strcmp(parts(2).name, 'learnpn'));
    end
  end
end

function part = learning(settings)
  part = struct('name', settings.learnFcn, 'lr', 1, 'mc', 0);
  if isempty(part.name) || ~settings.learn
    part.lr = 0;
  elseif ~strncmp(part.name, 'learnp', 6)
    part.lr = settings.learnParam.lr;
  end
  if strcmp(part.name, 'learngdm')
    part.mc = settings.learnParam.mc;
  end
end
