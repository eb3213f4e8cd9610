% x = getx(net) is the older name of getwb.
function x = getx(net)
  x = getwb(net);
end
