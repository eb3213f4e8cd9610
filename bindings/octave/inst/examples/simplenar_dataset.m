% T = simplenar_dataset()
%
% A stand-in for the toolbox's set: 100 steps of a series that follows from its last two.
% The numbers are made up, and a warning says so.
function T = simplenar_dataset()
  T = shallownet.stand_in('simplenar_dataset', 'oscillation', 100);
end
