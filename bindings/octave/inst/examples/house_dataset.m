% [X, T] = house_dataset()
%
% 13 facts on 506 tracts of Boston, and the median price of their homes in thousands of dollars, from Harrison
% and Rubinfeld (1978). The 12th input is a measure of race, which the authors assumed to affect prices.
function [X, T] = house_dataset()
  [X, T] = shallownet.samples('house');
end
