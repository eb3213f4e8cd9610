% [X, T] = thyroid_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = thyroid_dataset()
  shallownet.unshipped('thyroid_dataset', 'the UCI Machine Learning Repository, as the ann-thyroid files of table 102');
end
