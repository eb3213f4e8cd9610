% h = plottrainstate(tr) plots the trainer's own readings by epoch, such as the gradient and mu.
function varargout = plottrainstate(tr)
  varargout(1:nargout) = {shallownet.canvas()};
  names = tr.states(~ismember(tr.states, {'epoch', 'time', 'perf', 'vperf', 'tperf'}));
  for k = 1:numel(names)
    values = tr.(names{k});
    subplot(numel(names), 1, k);
    feval(merge(all(values > 0) && any(diff(values)), 'semilogy', 'plot'), tr.epoch, values, 'b.-');
    xlim([0, max(tr.num_epochs, 1)]);
    ylabel(names{k}, 'interpreter', 'none');
  end
  xlabel('Epoch');
end
