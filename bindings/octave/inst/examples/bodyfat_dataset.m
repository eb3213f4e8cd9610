% [X, T] = bodyfat_dataset()
%
% A stand-in for the toolbox's set: 252 samples of 13 inputs and a target.
% The numbers are made up, and a warning says so.
function [X, T] = bodyfat_dataset()
  [X, T] = shallownet.stand_in('bodyfat_dataset', 'surface', 13, 1, 252);
end
