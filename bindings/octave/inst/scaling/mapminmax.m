% [Y, PS] = mapminmax(X, ymin, ymax)
% Y = mapminmax('apply', X, PS)
% X = mapminmax('reverse', Y, PS)
%
% Maps each row's least and greatest values to ymin and ymax, which default to -1 and 1 and may come
% in a struct. A constant row is left as it is.
function [Y, PS] = mapminmax(varargin)
  [Y, PS] = shallownet.process('mapminmax', @fit, @apply, @reverse, varargin{:});
end

function s = fit(X, s)
  if ~(s.ymax > s.ymin)
    error('shallownet:input', 'mapminmax needs a ymax above its ymin');
  end
  [s.xmax, s.xmin] = deal(max(X, [], 2), min(X, [], 2));
  [s.xrange, s.yrange] = deal(s.xmax - s.xmin, s.ymax - s.ymin);
  line = shallownet.scaling_line(s);
  s.gain = line.gain;
  s.xoffset = line.offset;
  s.no_change = all(s.gain == 1 & s.xoffset == s.ymin);
end

function Y = apply(X, s)
  line = shallownet.scaling_line(s);
  Y = (X - line.offset) .* line.gain + line.base;
end

function X = reverse(Y, s)
  line = shallownet.scaling_line(s);
  X = (Y - line.base) ./ line.gain + line.offset;
end
