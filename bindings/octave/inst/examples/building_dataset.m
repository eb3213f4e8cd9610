% [X, T] = building_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function [X, T] = building_dataset()
  shallownet.unshipped('building_dataset', 'Prechelt''s Proben1 collection');
end
