% perf = perform(net, T, Y, EW)
%
% net.performFcn of the targets T and the outputs Y, under net.performParam.
function perf = perform(net, T, Y, EW = 1)
  p = shallownet.unwrap(net);
  perf = shallownet.performance(p.performFcn, net, T, Y, EW);
end
