% X = nndata(elements, samples, steps, value)
%
% A sequence with a signal of each number of elements, filled with the value or else from [-1, 1].
function X = nndata(elements = 1, samples = 1, steps = 1, value = [])
  shape = [sum(elements), samples * steps];
  if isempty(value)
    X = rands(shape(1), shape(2));
  else
    X = repmat(value, shape);
  end
  X = mat2cell(X, elements, repmat(samples, 1, steps));
end
