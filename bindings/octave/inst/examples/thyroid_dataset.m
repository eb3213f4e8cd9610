% [X, T] = thyroid_dataset()
%
% A stand-in for the toolbox's set: 7200 samples of 21 inputs in 3 classes.
% The numbers are made up, and a warning says so.
function [X, T] = thyroid_dataset()
  [X, T] = shallownet.stand_in('thyroid_dataset', 'clusters', 21, [166 368 6666]);
end
