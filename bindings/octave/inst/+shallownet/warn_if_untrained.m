% The toolbox's rules can end a run that has hardly begun, and trainbr's can shrink every weight to nothing.
% p is the network before training, and T has the training samples' targets.
function warn_if_untrained(p, T, result)
  history = result.history;
  is_shrunk = strcmp(p.trainFcn, 'trainbr') && history.gamk(end) < rows(T) + 0.1;
  if ~(is_shrunk || strcmp(result.stop, 'validation'))
    return
  end
  [~, best] = min(history.vperf);
  kept = history.perf(merge(isnan(history.vperf(best)), end, best));
  if kept > 0.8 * shallownet.performance(p.performFcn, T, repmat(shallownet.moments(T), 1, columns(T))) ...
      && strcmp(p.performParam.normalization, 'none')
    rival = 'guessing the mean';
  elseif kept > 0.7 * history.perf(1) && isequal([p.b, p.IW, p.LW], p.internal.start)
    rival = 'its start';
  else
    return
  end
  warning('shallownet:untrained', "the network is little better than %s, since %s\n", rival, ...
          merge(is_shrunk, 'trainbr has shrunk its weights away; use fewer neurons, or trainlm', ...
                'validation stopped its training early; init it and train again, or raise trainParam.max_fail'));
end
