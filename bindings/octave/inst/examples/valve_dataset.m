% [X, T] = valve_dataset()
%
% A stand-in for the toolbox's set: 1801 steps of an input, and of a target that follows from the past of both.
% The numbers are made up, and a warning says so.
function [X, T] = valve_dataset()
  [X, T] = shallownet.stand_in('valve_dataset', 'driven', 1801, 0.7);
end
