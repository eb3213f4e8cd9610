function d = distances(z, points)
% From each row of z to each row of points.
d = zeros(size(z, 1), size(points, 1));
for k = 1:size(points, 1)
    d(:, k) = sqrt(sum((z - points(k, :)) .^ 2, 2));
end
end
