% [Y, PS] = fixunknowns(X)
% Y = fixunknowns('apply', X, PS)
% X = fixunknowns('reverse', Y, PS)
%
% Turns each row that has a NaN into two: the row with its mean in the gaps, then a row that is 1
% where the value is known and 0 where it is not.
function [Y, PS] = fixunknowns(varargin)
  [Y, PS] = shallownet.process('fixunknowns', @fit, @apply, @reverse, varargin{:});
end

function s = fit(X, s)
  gaps = any(isnan(X), 2)';
  [s.unknown, s.known, s.shift] = deal(find(gaps), find(~gaps), cumsum(gaps) - gaps);
  s.xmeans = shallownet.moments(X);
  [s.yrows, s.no_change] = deal(s.xrows + nnz(gaps), ~any(gaps));
end

function Y = apply(X, s)
  Y = zeros(s.yrows, columns(X));
  Y((1:s.xrows) + s.shift, :) = X;
  for i = s.unknown
    gaps = isnan(X(i, :));
    Y(i + s.shift(i), gaps) = s.xmeans(i);
    Y(i + s.shift(i) + 1, :) = ~gaps;
  end
end

function X = reverse(Y, s)
  X = Y((1:s.xrows) + s.shift, :);
  for i = s.unknown
    X(i, Y(i + s.shift(i) + 1, :) < 0.5) = NaN;
  end
end
