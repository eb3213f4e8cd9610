% [X, T] = chemical_dataset()
%
% A stand-in for the toolbox's set: 498 samples of 8 inputs and 1 target.
% The numbers are made up, and a warning says so.
function [X, T] = chemical_dataset()
  [X, T] = shallownet.stand_in('chemical_dataset', 'surface', 8, 1, 498);
end
