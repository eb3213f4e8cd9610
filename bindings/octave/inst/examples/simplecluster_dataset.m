% [X, T] = simplecluster_dataset()
%
% A stand-in for the toolbox's set: 1000 points of the plane in 4 clusters.
% The numbers are made up, and a warning says so.
function [X, T] = simplecluster_dataset()
  [X, T] = shallownet.stand_in('simplecluster_dataset', 'corners');
end
