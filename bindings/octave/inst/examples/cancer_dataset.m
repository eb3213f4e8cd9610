% [X, T] = cancer_dataset()
%
% A stand-in for the toolbox's set: 699 samples of 9 inputs in 2 classes.
% The numbers are made up, and a warning says so.
function [X, T] = cancer_dataset()
  [X, T] = shallownet.stand_in('cancer_dataset', 'clusters', 9, [458 241]);
end
