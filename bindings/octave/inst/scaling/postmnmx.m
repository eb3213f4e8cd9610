% [p, t] = postmnmx(pn, minp, maxp, tn, mint, maxt) undoes premnmx; the last three are optional.
function varargout = postmnmx(varargin)
  for k = 1:nargin / 3
    [scaled, low, high] = varargin{3 * k - (2:-1:0)};
    varargout{k} = mapminmax('reverse', scaled, struct('xmin', low, 'xmax', high, 'ymin', -1, 'ymax', 1));
  end
end
