% [X, T] = engine_dataset()
%
% A stand-in for the toolbox's set: 1199 samples of 2 inputs and 2 targets.
% The numbers are made up, and a warning says so.
function [X, T] = engine_dataset()
  [X, T] = shallownet.stand_in('engine_dataset', 'surface', 2, 2, 1199);
end
