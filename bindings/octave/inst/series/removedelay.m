% net = removedelay(net, n)
%
% Shortens every input delay by n (1), so that each output comes n steps sooner. See adddelay.
function net = removedelay(net, n = 1)
  net = adddelay(net, -n);
end
