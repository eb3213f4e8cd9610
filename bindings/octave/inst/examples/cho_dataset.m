% [X, T] = cho_dataset()
%
% A stand-in for the toolbox's set: 264 samples of 21 inputs and 3 targets.
% The numbers are made up, and a warning says so.
function [X, T] = cho_dataset()
  [X, T] = shallownet.stand_in('cho_dataset', 'surface', 21, 3, 264);
end
