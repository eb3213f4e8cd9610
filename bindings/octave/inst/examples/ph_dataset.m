% [X, T] = ph_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = ph_dataset()
  shallownet.unshipped('ph_dataset', 'the DaISy collection of KU Leuven, as the pH neutralisation');
end
