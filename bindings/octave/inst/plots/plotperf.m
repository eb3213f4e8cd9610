% plotperf(tr, goal, name, epoch)
%
% Plots a training record's performance by epoch in the current axes, as far as epoch.
function plotperf(tr, goal = [], name = '', epoch = Inf)
  if isempty(goal) && isfield(tr, 'goal')
    goal = tr.goal;
  end
  shown = find(tr.epoch <= epoch);
  ax = newplot();
  kinds = {'perf', 'Train', 'b'; 'vperf', 'Validation', [0 0.6 0]; 'tperf', 'Test', 'r'};
  [lines, names, positive] = deal([], {}, false);
  for kind = kinds(isfield(tr, kinds(:, 1)), :)'
    values = tr.(kind{1});
    values = values(shown(shown <= numel(values)));
    if any(isfinite(values))
      lines(end + 1) = line(tr.epoch(1:numel(values)), values, 'color', kind{3}, 'linewidth', 2, ...
                            'marker', merge(isscalar(values), 'o', 'none'));
      names{end + 1} = kind{2};
      positive(end + 1) = all(values(isfinite(values)) > 0);
    end
  end
  ends = [0, max([1, tr.epoch(shown)])];
  if goal > 0
    lines(end + 1) = line(ends, [goal goal], 'color', 'k', 'linestyle', '--');
    names{end + 1} = 'Goal';
  end
  % A perceptron reaches zero, which a logarithmic axis could not show.
  set(ax, 'xlim', ends, 'box', 'on', 'yscale', merge(all(positive(2:end)), 'log', 'linear'));
  if ~isempty(lines)
    legend(lines, names);
  end
  xlabel('Epoch');
  ylabel('Performance');
  title(strtrim(sprintf('%s Performance is %g', name, tr.perf(min(end, shown(end))))), 'interpreter', 'none');
end
