taps = cell(delays + 1, 1);
for delay = 0:delays
    taps{delay + 1} = series(:, (delays * count + 1:end) - delay * count);
end
Y = network_by_rows(vertcat(taps{:}).').';
Af = {};
