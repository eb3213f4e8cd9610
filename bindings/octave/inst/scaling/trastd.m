% pn = trastd(p, meanp, stdp) scales new samples as prestd scaled the first.
function pn = trastd(p, meanp, stdp)
  pn = (p - meanp) ./ (stdp + (stdp == 0));
end
