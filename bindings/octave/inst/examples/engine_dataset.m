% [X, T] = engine_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = engine_dataset()
  shallownet.unshipped('engine_dataset');
end
