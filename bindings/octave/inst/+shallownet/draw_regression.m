% Outputs against targets in the current axes, with their line and the diagonal.
function draw_regression(T, Y, name)
  [T, Y] = shallownet.paired(T, Y);
  [r, m, b] = regression(T, Y, 'one');
  ends = shallownet.padded(minmax([T(:); Y(:)]'), 0.05);
  plot(T(:), Y(:), 'ko', ends, m * ends + b, 'b-', ends, ends, 'k:');
  axis([ends, ends]);
  legend('Data', 'Fit', 'Y = T', 'location', 'northwest');
  xlabel('Target');
  ylabel(sprintf('Output = %.3g Target %+.3g', m, b));
  title(sprintf('%sR = %.5g', merge(isempty(name), '', [name ': ']), r), 'interpreter', 'none');
end
