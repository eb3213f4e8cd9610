% [X, T] = simpleseries_dataset()
%
% A stand-in for the toolbox's set: 100 steps of an input, and of a target that follows from its last two.
% The numbers are made up, and a warning says so.
function [X, T] = simpleseries_dataset()
  [X, T] = shallownet.stand_in('simpleseries_dataset', 'driven', 100, 0);
end
