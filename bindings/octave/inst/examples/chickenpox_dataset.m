% T = chickenpox_dataset()
%
% A stand-in for the toolbox's set: 498 steps of a series that follows from its last two.
% The numbers are made up, and a warning says so.
function T = chickenpox_dataset()
  T = shallownet.stand_in('chickenpox_dataset', 'oscillation', 498);
end
