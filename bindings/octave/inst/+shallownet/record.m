% The training record, tr.
function tr = record(p, data, sets, result)
  for name = {'trainFcn', 'trainParam', 'performFcn', 'performParam', 'derivFcn', 'divideFcn', 'divideMode', 'divideParam'}
    tr.(name{1}) = p.(name{1});
  end
  kinds = {'train', 'val', 'test'};
  heights = shallownet.sizes(p.outputs(p.outputConnect));
  data.shape.timed = true;
  for k = 1:3
    tr.([kinds{k} 'Ind']) = sets{k};
    mask = NaN(size(data.raw));
    mask(:, sets{k}(sets{k} <= columns(mask))) = 1;
    tr.([kinds{k} 'Mask']) = shallownet.shaped(mask, data.shape, heights);
  end

  history = result.history;
  tr.num_epochs = numel(history.perf) - 1;
  tr.stop = reason(p, result, tr.num_epochs);
  tr.goal = p.trainParam.goal;
  tr.states = {'epoch', 'time', 'perf', 'vperf', 'tperf'};
  if ~shallownet.runs_rules(p.trainFcn)
    tr.states{end + 1} = 'gradient';
  end
  switch p.trainFcn
    case {'traingd', 'traingdm', 'traingda', 'traingdx'}
      tr.states{end + 1} = 'lr';
    case 'trainlm'
      tr.states{end + 1} = 'mu';
    case 'trainbr'
      tr.states(end + (1:3)) = {'mu', 'gamk', 'ssX'};
  end
  tr.states{end + 1} = 'val_fail';

  history.epoch = 0:tr.num_epochs;
  best = history.epoch + 1;
  if ~all(isnan(history.vperf))
    [~, best] = cummin(history.vperf);
  end
  for name = tr.states
    tr.(name{1}) = history.(name{1});
  end
  tr.best_epoch = best(end) - 1;
  for name = {'perf', 'vperf', 'tperf'}
    tr.(['best_' name{1}]) = history.(name{1})(best(end));
  end
end

function text = reason(p, result, epochs)
  reasons = struct('goal', 'Performance goal met.', 'epochs', 'Maximum epoch reached.', ...
                   'time', 'Maximum time elapsed.', 'gradient', 'Minimum gradient reached.', ...
                   'validation', 'Validation stop.', 'interrupted', 'User stop.', ...
                   'damping', 'Minimum step size reached.', 'diverged', 'Training diverged.');
  if any(strcmp(p.trainFcn, {'trainlm', 'trainbr'}))
    reasons.damping = 'Maximum MU reached.';
  end
  % The toolbox tests the gradient before the validation failures.
  is_flat = isfield(p.trainParam, 'min_grad') && result.history.gradient(end) <= p.trainParam.min_grad;
  text = reasons.(merge(strcmp(result.stop, 'validation') && is_flat, 'gradient', result.stop));
  if strcmp(result.stop, 'diverged')
    warning('shallownet:diverged', 'training diverged; use a smaller learning rate, or scale the data');
    text = merge(epochs >= p.trainParam.epochs, reasons.epochs, text);
  end
end
