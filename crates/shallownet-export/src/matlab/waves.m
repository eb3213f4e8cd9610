function sums = wave_sums(z, waves, form)
% Three sums for each column. Each row of waves has a frequency, a phase and three amplitudes.
count = size(waves, 1) / size(z, 2);
sums = zeros(size(z, 1), 3 * size(z, 2));
for k = 1:size(z, 2)
    own = waves((k - 1) * count + (1:count), :);
    sums(:, 3 * k - 2:3 * k) = form(z(:, k) * own(:, 1).' + own(:, 2).') * own(:, 3:5);
end
end
