% [X, T] = crab_dataset()
%
% A stand-in for the toolbox's set: 200 samples of 6 inputs in 2 classes.
% The numbers are made up, and a warning says so.
function [X, T] = crab_dataset()
  [X, T] = shallownet.stand_in('crab_dataset', 'clusters', 6, [100 100]);
end
