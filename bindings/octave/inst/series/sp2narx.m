% net = sp2narx(net) is the older name of closeloop.
function net = sp2narx(net)
  net = closeloop(net);
end
