% [X, T] = bodyfat_dataset()
%
% The age, weight in lb, height in inches and ten girths in cm of 252 men, and their percentage of body fat by
% Siri's equation. From Penrose, Nelson and Fisher (1985).
function [X, T] = bodyfat_dataset()
  [X, T] = shallownet.samples('bodyfat');
end
