% [X, T] = iris_dataset()
%
% A stand-in for the toolbox's set: 150 samples of 4 inputs in 3 classes.
% The numbers are made up, and a warning says so.
function [X, T] = iris_dataset()
  [X, T] = shallownet.stand_in('iris_dataset', 'clusters', 4, [50 50 50]);
end
