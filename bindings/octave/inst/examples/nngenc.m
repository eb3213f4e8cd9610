% P = nngenc(ranges, clusters, points, deviation)
%
% Random samples in clusters (8) of points (10) each, whose centres lie within the ranges. They scatter
% normally by deviation (0.1).
function P = nngenc(ranges, clusters = 8, points = 10, deviation = 0.1)
  centres = ranges(:, 1) + diff(ranges, 1, 2) .* rand(rows(ranges), clusters);
  P = repmat(centres, 1, points) + deviation * randn(rows(ranges), clusters * points);
end
