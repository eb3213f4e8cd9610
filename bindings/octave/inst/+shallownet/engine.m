% Which of the MEX file's ways of learning suits a network and a trainer:
%   chain        a plain chain of layers, by gradients or by a single layer's rule
%   graph        any other network, or one with fixed weights, by gradients
%   descent      any network, by learngd or learngdm
%   competition  a first layer of competing neurons
function name = engine(p, trainFcn)
  settings = shallownet.connections(p);
  if isempty(settings) || ~any(p.outputConnect)
    error('shallownet:input', 'the network has no weights or no output; set its inputConnect and outputConnect');
  elseif ~shallownet.runs_rules(trainFcn)
    steps = cellfun(@(layer) shallownet.transfer(layer.transferFcn, 'steps'), p.layers);
    for i = find(steps', 1, 'last')
      warning('shallownet:flat', '%s has no slope, so no gradient passes layer %d', p.layers{i}.transferFcn, i);
    end
    name = merge(p.internal.is_chain && all(shallownet.each(settings, 'learn')) && ~any(steps), 'chain', 'graph');
    return
  end
  rules = cellfun(@(each) each.learnFcn, settings, 'UniformOutput', false);
  rules(cellfun('isempty', rules)) = [];
  families = struct('descent', {{'learngd', 'learngdm'}}, 'chain', {{'learnp', 'learnpn', 'learnwh', 'learnh'}}, ...
                    'competition', {{'learnk', 'learncon', 'learnsom', 'learnsomb', 'learnlv1', 'learnlv2'}});
  if isempty(rules)
    error('shallownet:input', 'no weight has a learnFcn; set net.inputWeights{1,1}.learnFcn');
  end
  for [members, name] = families
    if all(cellfun(@(rule) any(strcmp(rule, members)), rules))
      return
    end
  end
  shallownet.lacking('learning by the learnFcn %s', strjoin(unique(rules), ' together with '));
end
