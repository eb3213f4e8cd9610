function [Y, Xf, Af] = NAME(X, Xi, ~)
% [Y, Xf] = NAME(X, Xi)
%
% The network's outputs for X, a matrix with a sample in each column, or a cell array of them, one
% for each time step. With input delays, Xi holds the steps before X, and Xf those to pass on.
delays = DELAYS;
timed = iscell(X);
if ~timed
    X = {X};
end
if nargin < 2 || isempty(Xi)
    Xi = repmat({zeros(size(X{1}))}, 1, delays);
elseif ~iscell(Xi)
    Xi = mat2cell(Xi, size(Xi, 1), repmat(size(X{1}, 2), 1, delays));
end
steps = [Xi, X];
taps = cell(delays + 1, 1);
for delay = 0:delays
    taps{delay + 1} = [steps{(delays + 1:end) - delay}];
end
Y = network_by_rows(vertcat(taps{:}).').';
Xf = steps(end - delays + 1:end);
Af = {};
if timed
    Y = mat2cell(Y, size(Y, 1), cellfun('size', X, 2));
else
    Xf = [Xf{:}];
end
end

