% plotpv(P, T, limits)
%
% Plots samples of up to three inputs, with a marker for each pattern of up to three targets. With
% one target, o is 0 and + is 1. limits are those of axis.
function plotpv(P, T, limits = [])
  [P, T] = deal(shallownet.sequence(P), shallownet.sequence(T));
  if rows(P) > 3 || rows(T) > 3 || columns(P) ~= columns(T)
    error('shallownet:input', 'plotpv takes at most 3 rows of inputs and 3 of targets, with a column for each sample');
  end
  ax = newplot();
  P(end + 1:2, :) = 0;
  ranges = shallownet.padded(minmax(P), 0.4);
  if ishold(ax) && ~isempty(get(ax, 'children'))
    ranges = minmax([ranges, [xlim(); ylim(); zlim()](1:rows(P), :)]);
  end
  classes = 2 .^ (rows(T) - 1:-1:0) * (T > 0.5);
  colours = get(ax, 'colororder');
  for class = unique(classes)
    places = num2cell(P(:, classes == class), 2);
    line(places{:}, 'linestyle', 'none', 'marker', 'o+*xsd^v'(class + 1), 'markersize', 8, ...
         'color', colours(mod(class, rows(colours)) + 1, :));
  end
  axis(merge(isempty(limits), ranges'(:)', limits));
  box('on');
  title('Vectors to be classified');
  xlabel('P(1)');
  ylabel('P(2)');
  if rows(P) == 3
    zlabel('P(3)');
    view(3);
  end
end
