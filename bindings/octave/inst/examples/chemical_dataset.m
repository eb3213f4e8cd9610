% [X, T] = chemical_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = chemical_dataset()
  shallownet.unshipped('chemical_dataset');
end
