% T = solar_dataset()
%
% A stand-in for the toolbox's set: 2899 steps of a series that follows from its last two.
% The numbers are made up, and a warning says so.
function T = solar_dataset()
  T = shallownet.stand_in('solar_dataset', 'oscillation', 2899);
end
