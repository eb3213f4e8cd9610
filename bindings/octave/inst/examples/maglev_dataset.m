% [X, T] = maglev_dataset()
%
% A stand-in for the toolbox's set: 4001 steps of an input, and of a target that follows from the past of both.
% The numbers are made up, and a warning says so.
function [X, T] = maglev_dataset()
  [X, T] = shallownet.stand_in('maglev_dataset', 'driven', 4001, 0.7);
end
