% ploterr(errors, goal) plots the errors that version 2's trainers give, by epoch.
function ploterr(errors, goal = 0)
  plotperf(struct('epoch', 0:columns(errors) - 1, 'perf', errors(1, :)), goal);
  ylabel('Sum squared error');
end
