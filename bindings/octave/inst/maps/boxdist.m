% D = boxdist(positions) has the greatest difference in any row between each pair of columns.
function D = boxdist(positions)
  D = shallownet.distances('boxdist', positions);
end
