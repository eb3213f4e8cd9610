% plotsom(positions)
% plotsom(W, D, radius)
%
% Plots a map's neurons, at the columns of positions or the rows of W, and joins those whose distance D
% is within radius (1).
function plotsom(W, D = [], radius = 1)
  label = 'W(i,%d)';
  if nargin < 2
    [W, D, label] = deal(W', dist(W), 'position(%d,i)');
  end
  newplot();
  W(:, end + 1:2) = 0;
  W = W(:, 1:min(end, 3));
  [from, to] = find(triu(D <= radius + 1e-5, 1));
  ends = cellfun(@(axis) [NaN; vec([axis(from), axis(to), NaN(size(from))]')], num2cell(W, 1), 'UniformOutput', false);
  line(ends{:}, 'color', 'b');
  line(num2cell(W, 1){:}, 'color', 'r', 'marker', '.', 'markersize', 15, 'linestyle', 'none');
  if columns(W) == 3
    view(3);
  end
  box('on');
  xlabel(sprintf(label, 1));
  ylabel(sprintf(label, 2));
end
