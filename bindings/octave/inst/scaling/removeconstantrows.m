% [Y, PS] = removeconstantrows(X, max_range)
% Y = removeconstantrows('apply', X, PS)
% X = removeconstantrows('reverse', Y, PS)
%
% Drops the rows whose range is no more than max_range (0), unless that would drop them all.
function [Y, PS] = removeconstantrows(varargin)
  [Y, PS] = shallownet.process('removeconstantrows', @fit, @(X, s) X(s.keep, :), @reverse, varargin{:});
end

function s = fit(X, s)
  ranges = minmax(X);
  varies = diff(ranges, 1, 2)' > s.max_range;
  varies |= ~any(varies);
  [s.keep, s.remove] = deal(find(varies), find(~varies));
  s.constants = shallownet.middle(ranges(s.remove, :));
  [s.yrows, s.no_change] = deal(numel(s.keep), all(varies));
end

function X = reverse(Y, s)
  X([s.keep, s.remove], :) = [Y; repmat(s.constants, 1, columns(Y))];
end
