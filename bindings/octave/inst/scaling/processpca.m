% [Y, PS] = processpca(X, maxfrac)
% Y = processpca('apply', X, PS)
% X = processpca('reverse', Y, PS)
%
% Turns rows of zero mean into their principal components, and drops those with less than the share
% maxfrac (0) of the variance.
function [Y, PS] = processpca(varargin)
  [Y, PS] = shallownet.process('processpca', @fit, @(X, s) s.transform * X, @(Y, s) s.transform' * Y, varargin{:});
end

function s = fit(X, s)
  [directions, lengths] = svd(X(:, ~any(isnan(X), 1)), 'econ');
  variances = diag(lengths) .^ 2;
  s.transform = directions(:, variances >= s.maxfrac * sum(variances))';
  [s.inverseTransform, s.yrows, s.no_change] = deal(s.transform', rows(s.transform), false);
end
