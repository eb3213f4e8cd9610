% [X, T] = maglev_dataset()
%
% 4001 steps of the current in an electromagnet, and the height of a magnet above it. Like the toolbox's, it
% is a simulation of the plant of Hagan and others (2002), but of another run; a warning says so.
function [X, T] = maglev_dataset()
  [X, T] = shallownet.stand_in('maglev_dataset', 'levitation', 4001);
end
