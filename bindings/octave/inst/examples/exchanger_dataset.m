% [X, T] = exchanger_dataset()
%
% A stand-in for the toolbox's set: 4000 steps of an input, and of a target that follows from the past of both.
% The numbers are made up, and a warning says so.
function [X, T] = exchanger_dataset()
  [X, T] = shallownet.stand_in('exchanger_dataset', 'driven', 4000, 0.7);
end
