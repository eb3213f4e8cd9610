% [X, T] = building_dataset()
%
% A stand-in for the toolbox's set: 4208 samples of 14 inputs and 3 targets.
% The numbers are made up, and a warning says so.
function [X, T] = building_dataset()
  [X, T] = shallownet.stand_in('building_dataset', 'surface', 14, 3, 4208);
end
