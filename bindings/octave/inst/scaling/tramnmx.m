% pn = tramnmx(p, minp, maxp) scales new samples as premnmx scaled the first.
function pn = tramnmx(p, minp, maxp)
  pn = mapminmax('apply', p, struct('xmin', minp, 'xmax', maxp, 'ymin', -1, 'ymax', 1));
end
