% [X, T] = cho_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = cho_dataset()
  shallownet.unshipped('cho_dataset');
end
