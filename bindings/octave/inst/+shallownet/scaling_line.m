% The map Y = (X - offset) .* gain + base that mapminmax's settings stand for. Scripts edit the limits
% in the settings, so those are what count.
function line = scaling_line(s)
  gain = (s.ymax - s.ymin) ./ (s.xmax - s.xmin);
  constant = ~isfinite(gain) | gain == 0;
  gain(constant) = 1;
  line = struct('offset', merge(constant, s.ymin, s.xmin), 'gain', gain, 'base', s.ymin);
end
