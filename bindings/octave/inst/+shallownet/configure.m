% Fits each input and output to its examples, unless those are empty, and sizes the weights to suit.
function p = configure(p, X, T)
  for j = find(~cellfun('isempty', X))
    p.inputs{j} = pruned(shallownet.fit(p.inputs{j}, X{j}));
    for i = find(cellfun(@(each) strcmp(each.initFcn, 'initsompc'), p.inputWeights(:, j)))'
      p.inputWeights{i, j}.initSettings = principal_axes(shallownet.apply(p.inputs{j}, X{j}));
    end
  end
  layers = find(p.outputConnect);
  for k = 1:numel(layers)
    [i, targets] = deal(layers(k), T{k});
    if isempty(targets)
      targets = [X{p.outputs{i}.feedbackInput}];
    end
    if ~isempty(targets)
      p = fit_output(p, i, targets);
    end
  end
  p = shallownet.conform(p, p, true);
end

function p = fit_output(p, i, T)
  p.outputs{i} = pruned(shallownet.fit(p.outputs{i}, T));
  p.layers{i}.size = p.outputs{i}.processedSize;
  % One softmax unit could only ever say 1.
  if p.layers{i}.size == 1 && strcmp(p.layers{i}.transferFcn, 'softmax')
    p.layers{i}.transferFcn = 'logsig';
  end
  for j = find(cellfun(@(each) strcmp(each.initFcn, 'initlvq'), p.layerWeights(i, :)))
    p.layerWeights{i, j}.initSettings = struct('shares', sum(T, 2));
  end
end

% As in the toolbox, the steps that change nothing are dropped. Scripts read the settings of a
% mapminmax onto [-1, 1], so that stays.
function port = pruned(port)
  kept = ~cellfun(@(each) each.no_change, port.processSettings) ...
         | strcmp(port.processFcns, 'mapminmax') & port.internal.floor < 0;
  for name = {'processFcns', 'processParams', 'processSettings'}
    port.(name{1}) = port.(name{1})(:, kept);
  end
end

% Each axis is as long as the standard deviation along it.
function settings = principal_axes(X)
  X = X(:, all(isfinite(X), 1));
  centre = shallownet.moments(X);
  [directions, lengths] = svd(X - centre, 'econ');
  settings = struct('centre', centre, 'axes', directions * lengths / sqrt(max(columns(X), 1)));
end
