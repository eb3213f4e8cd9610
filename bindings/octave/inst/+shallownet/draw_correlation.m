% A figure of the correlation between the first rows of two sequences, the first lagging by up to 20 steps.
function handle = draw_correlation(A, B, name)
  [A, B] = deal(shallownet.sequence(A), shallownet.sequence(B));
  both = mapstd([A(1, :); B(1, :)]);
  both(isnan(both)) = 0;
  count = columns(both);
  lags = -min(20, count - 1):min(20, count - 1);
  sums = conv(both(2, :), fliplr(both(1, :)));
  handle = shallownet.canvas();
  bar(lags, sums(count + lags) / (count - 1));
  line(lags([1 end])' + [-1; 1], [1; 1] * [-1.96 1.96] / sqrt(count), 'color', 'r', 'linestyle', ':');
  xlim(lags([1 end]) + [-1 1]);
  xlabel('Lag');
  ylabel('Correlation');
  title(name);
end
