% [X, T] = wine_dataset()
%
% A stand-in for the toolbox's set: 178 samples of 13 inputs in 3 classes.
% The numbers are made up, and a warning says so.
function [X, T] = wine_dataset()
  [X, T] = shallownet.stand_in('wine_dataset', 'clusters', 13, [59 71 48]);
end
