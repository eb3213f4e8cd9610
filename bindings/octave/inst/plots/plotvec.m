% plotvec(X, C, marker) plots the first two rows of X, in a colour for each class in C.
function plotvec(X, C = 1, marker = '+')
  ax = newplot();
  X(end + 1:2, :) = 0;
  C = C(:)' + zeros(1, columns(X));
  colours = get(ax, 'colororder');
  for class = unique(C)
    line(X(1, C == class), X(2, C == class), 'linestyle', 'none', 'marker', marker(end), ...
         'color', colours(mod(round(class) - 1, rows(colours)) + 1, :));
  end
  box('on');
end
