% The reverse of sequence, with a row of cells for each of the heights.
function X = shaped(X, shape, heights = rows(X))
  if shape.timed && isempty(heights)
    X = cell(0, shape.steps);
  elseif shape.timed
    X = mat2cell(X, heights, shape.count(ones(1, shape.steps)));
  end
end
