% plotes(wv, bv, ES, angles)
%
% Draws an error surface from errsurf, seen from the given angles, beside its contours. See plotep.
function plotes(wv, bv, ES, angles = [-37.5 30])
  if ~isequal(size(ES), [numel(bv), numel(wv)])
    error('shallownet:input', 'ES must have a row for each bias and a column for each weight');
  end
  shallownet.canvas();
  surface_axes = subplot(1, 2, 1);
  surf(wv, bv, ES);
  view(angles(1), angles(2));
  zlabel('Sum squared error');
  title('Error surface');
  contour_axes = subplot(1, 2, 2);
  contour(wv, bv, ES, 14);
  title('Error contour');
  for ax = [surface_axes, contour_axes]
    xlabel(ax, 'Weight W');
    ylabel(ax, 'Bias b');
    set(ax, 'xlim', minmax(wv(:)'), 'ylim', minmax(bv(:)'));
  end
  set(surface_axes, 'tag', 'error surface');
  set(contour_axes, 'tag', 'error contour');
end
