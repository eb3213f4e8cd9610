% [X, T] = abalone_dataset()
%
% A stand-in for the toolbox's set: 4177 samples of 8 inputs and a target.
% The numbers are made up, and a warning says so.
function [X, T] = abalone_dataset()
  [X, T] = shallownet.stand_in('abalone_dataset', 'surface', 8, 1, 4177);
end
