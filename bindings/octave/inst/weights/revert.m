% net = revert(net)
%
% Goes back to the weights of the last initialisation, or draws new ones if their shapes have changed.
function net = revert(net)
  p = shallownet.unwrap(net);
  now = [p.b, p.IW, p.LW];
  if size_equal(now, p.internal.start) && all(cellfun('size_equal', now, p.internal.start)(:))
    net = setwb(net, formwb(net, p.internal.start(:, 1), p.internal.start(:, 2:end), {}));
  else
    net = init(net);
  end
end
