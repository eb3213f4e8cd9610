% [Y, PS] = mapstd(X, ymean, ystd)
% Y = mapstd('apply', X, PS)
% X = mapstd('reverse', Y, PS)
%
% Gives each row the mean ymean (0) and the standard deviation ystd (1). A constant row is only moved.
function [Y, PS] = mapstd(varargin)
  [Y, PS] = shallownet.process('mapstd', @fit, @(X, s) (X - s.xmean) .* s.gain + s.ymean, ...
                               @(Y, s) (Y - s.ymean) ./ s.gain + s.xmean, varargin{:});
end

function s = fit(X, s)
  [s.xmean, s.xstd] = shallownet.moments(X);
  s.gain = merge(s.xstd == 0, 1, s.ystd ./ s.xstd);
  [s.xoffset, s.no_change] = deal(s.xmean, false);
end
