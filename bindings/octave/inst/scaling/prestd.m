% [pn, meanp, stdp, tn, meant, stdt] = prestd(p, t)
%
% Gives each row of p, and of t if it is given, mean 0 and deviation 1. See trastd and poststd.
function varargout = prestd(varargin)
  for k = 1:nargin
    [scaled, s] = mapstd(varargin{k});
    varargout(3 * k - (2:-1:0)) = {scaled, s.xmean, s.xstd};
  end
end
