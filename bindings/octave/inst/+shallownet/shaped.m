% The reverse of sequence.
function X = shaped(X, shape)
  if shape.timed
    X = mat2cell(X, rows(X), repmat(shape.count, 1, shape.steps));
  end
end
