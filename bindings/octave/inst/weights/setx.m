% net = setx(net, x) is the older name of setwb.
function net = setx(net, x)
  net = setwb(net, x);
end
