% [X, T] = house_dataset()
%
% A stand-in for the toolbox's set: 506 samples of 13 inputs and a target.
% The numbers are made up, and a warning says so.
function [X, T] = house_dataset()
  [X, T] = shallownet.stand_in('house_dataset', 'surface', 13, 1, 506);
end
