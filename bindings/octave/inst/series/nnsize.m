% [elements, samples, steps, signals] = nnsize(X)
%
% The sizes of a matrix or a sequence: the rows of each signal, the columns of a step, and the columns
% and rows of cells. A matrix is one step of one signal.
function [elements, samples, steps, signals] = nnsize(X)
  [~, shape] = shallownet.sequence(X);
  [elements, samples, steps, signals] = deal(shape.heights(:), shape.count, shape.steps, numel(shape.heights));
end
