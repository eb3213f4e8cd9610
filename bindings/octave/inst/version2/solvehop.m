% [W, b] = solvehop(T) is version 2's newhop. See simuhop.
function [W, b] = solvehop(T)
  net = newhop(T);
  [W, b] = deal(net.LW{1}, net.b{1});
end
