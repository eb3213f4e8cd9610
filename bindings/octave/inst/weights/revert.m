% net = revert(net)
%
% Goes back to the weights of the last initialisation, or draws new ones if their shapes have changed.
function net = revert(net)
  start = shallownet.start(shallownet.unwrap(net));
  if isempty(start)
    net = init(net);
  else
    net = setwb(net, formwb(net, start.b, start.IW, start.LW));
  end
end
