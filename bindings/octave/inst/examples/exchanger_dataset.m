% [X, T] = exchanger_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = exchanger_dataset()
  shallownet.unshipped('exchanger_dataset', 'the DaISy collection of KU Leuven, as the heat exchanger');
end
