% T = chickenpox_dataset()
%
% This package does not have these data, so this is an error that says where to get them.
function T = chickenpox_dataset()
  shallownet.unshipped('chickenpox_dataset', 'Hyndman''s Time Series Data Library, as New York''s monthly cases');
end
