% [X, T] = simplenarx_dataset()
%
% A stand-in for the toolbox's set: 100 steps of an input, and of a target that follows from the past of both.
% The numbers are made up, and a warning says so.
function [X, T] = simplenarx_dataset()
  [X, T] = shallownet.stand_in('simplenarx_dataset', 'driven', 100, 0.7);
end
