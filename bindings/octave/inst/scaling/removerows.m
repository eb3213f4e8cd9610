% [Y, PS] = removerows(X, 'ind', ind)
% Y = removerows('apply', X, PS)
% X = removerows('reverse', Y, PS)
%
% Drops the rows ind. The reverse fills them with NaN.
function [Y, PS] = removerows(varargin)
  [Y, PS] = shallownet.process('removerows', @fit, @(X, s) X(s.keep_ind, :), @reverse, varargin{:});
end

function s = fit(X, s)
  s.keep_ind = setdiff(1:rows(X), s.ind);
  [s.yrows, s.no_change] = deal(numel(s.keep_ind), isempty(s.ind));
end

function X = reverse(Y, s)
  X = NaN(s.xrows, columns(Y));
  X(s.keep_ind, :) = Y;
end
