% [X, T] = glass_dataset()
%
% A stand-in for the toolbox's set: 214 samples of 9 inputs in 2 classes.
% The numbers are made up, and a warning says so.
function [X, T] = glass_dataset()
  [X, T] = shallownet.stand_in('glass_dataset', 'clusters', 9, [51 163]);
end
