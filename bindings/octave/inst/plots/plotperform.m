% h = plotperform(tr)
%
% Plots the training, validation and test performance by epoch, and rings the epoch that was kept.
function varargout = plotperform(tr)
  varargout(1:nargout) = {shallownet.canvas()};
  plotperf(tr);
  validated = ~isnan(tr.best_vperf);
  best = merge(validated, tr.best_vperf, tr.best_perf);
  set(legend(), 'autoupdate', 'off');
  line(tr.best_epoch, best, 'marker', 'o', 'markersize', 12, 'color', 'k');
  ylabel(tr.performFcn);
  title(sprintf('%s performance is %.5g at epoch %d', merge(validated, 'Best validation', 'Training'), best, tr.best_epoch));
end
