% [ptrans, transMat] = prepca(p, min_frac) is the older form of processpca. See trapca.
function [ptrans, transMat] = prepca(p, min_frac = 0)
  [ptrans, s] = processpca(p, min_frac);
  transMat = s.transform;
end
