% [X, T] = simplefit_dataset()
%
% A stand-in for the toolbox's set: 94 points of a smooth curve.
% The numbers are made up, and a warning says so.
function [X, T] = simplefit_dataset()
  [X, T] = shallownet.stand_in('simplefit_dataset', 'curve');
end
