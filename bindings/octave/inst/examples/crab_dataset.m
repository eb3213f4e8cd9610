% [X, T] = crab_dataset()
%
% The species (0 blue, 1 orange) and five sizes in mm of 200 rock crabs, and a row of targets each for female
% and male. From Campbell and Mahon (1974).
function [X, T] = crab_dataset()
  [X, T] = shallownet.samples('crab', true);
end
