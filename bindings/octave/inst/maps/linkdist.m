% D = linkdist(positions) counts the steps, each no longer than 1, between columns. With no path it is
% the number of columns.
function D = linkdist(positions)
  D = shallownet.distances('linkdist', positions);
end
