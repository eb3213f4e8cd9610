function z = scaled(features, scales)
% Each row of scales has a feature's value in a gap, its centre and its spread.
gaps = isnan(features);
features(gaps) = 0;
z = (features + gaps .* scales(:, 1).' - scales(:, 2).') ./ scales(:, 3).';
end
