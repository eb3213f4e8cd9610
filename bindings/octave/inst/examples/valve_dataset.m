% [X, T] = valve_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = valve_dataset()
  shallownet.unshipped('valve_dataset');
end
