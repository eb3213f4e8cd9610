% [X, T] = simpleclass_dataset()
%
% A stand-in for the toolbox's set: 1000 points of the plane in 4 classes.
% The numbers are made up, and a warning says so.
function [X, T] = simpleclass_dataset()
  [X, T] = shallownet.stand_in('simpleclass_dataset', 'corners');
end
