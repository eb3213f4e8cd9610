% [X, T] = iris_dataset()
%
% The length and width of the sepals and petals of 150 irises, in cm, and a row of targets each for setosa,
% versicolor and virginica. Measured by Anderson (1935), and published by Fisher (1936).
function [X, T] = iris_dataset()
  [X, T] = shallownet.samples('iris', true);
end
