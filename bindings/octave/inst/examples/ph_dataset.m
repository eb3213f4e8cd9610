% [X, T] = ph_dataset()
%
% A stand-in for the toolbox's set: 2001 steps of an input, and of a target that follows from the past of both.
% The numbers are made up, and a warning says so.
function [X, T] = ph_dataset()
  [X, T] = shallownet.stand_in('ph_dataset', 'driven', 2001, 0.7);
end
