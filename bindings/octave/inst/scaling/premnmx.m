% [pn, minp, maxp, tn, mint, maxt] = premnmx(p, t)
%
% Maps each row of p, and of t if it is given, to [-1, 1]. See tramnmx and postmnmx.
function varargout = premnmx(varargin)
  for k = 1:nargin
    [scaled, s] = mapminmax(varargin{k});
    varargout(3 * k - (2:-1:0)) = {scaled, s.xmin, s.xmax};
  end
end
