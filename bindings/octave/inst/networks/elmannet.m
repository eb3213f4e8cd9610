% net = elmannet(delays, hidden, trainFcn)
%
% A layrecnet that trains by traingdx unless another trainer is named.
function net = elmannet(delays = 1:2, hidden = 10, trainFcn = 'traingdx')
  net = shallownet.recurrent(feedforwardnet(hidden, trainFcn), 'Elman Neural Network', delays);
end
