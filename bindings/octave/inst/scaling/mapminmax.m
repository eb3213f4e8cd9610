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
  [s.gain, s.xoffset] = line_of(s);
  s.no_change = all(s.gain == 1 & s.xoffset == s.ymin);
end

% Scripts edit the limits in the settings, so those are what count.
function [gain, offset] = line_of(s)
  gain = (s.ymax - s.ymin) ./ (s.xmax - s.xmin);
  constant = ~isfinite(gain) | gain == 0;
  gain(constant) = 1;
  offset = merge(constant, s.ymin, s.xmin);
end

function Y = apply(X, s)
  [gain, offset] = line_of(s);
  Y = (X - offset) .* gain + s.ymin;
end

function X = reverse(Y, s)
  [gain, offset] = line_of(s);
  X = (Y - s.ymin) ./ gain + offset;
end
