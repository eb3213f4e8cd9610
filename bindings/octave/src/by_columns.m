function [Y, Xf, Af] = NAME(X, Xi, Ai)
% [Y, Xf, Af] = NAME(X, Xi, Ai)
%
% The network's outputs for X, a matrix with a sample in each column, or a cell array of them, one
% for each time step. With delays, Xi and Ai hold the inputs and the layers' outputs that came before
% X, and Xf and Af those to pass on.
delays = INPUT_DELAYS;
timed = iscell(X);
if ~timed
    X = {X};
end
counts = cellfun('size', X(1, :), 2);
count = counts(1);
series = cell2mat(X);
if nargin < 2 || isempty(Xi)
    Xi = zeros(size(series, 1), delays * count);
elseif iscell(Xi)
    Xi = cell2mat(Xi);
end
series = [Xi(:, end - delays * count + 1:end), series];
STEPS
Xf = series(:, end - delays * count + 1:end);
if timed
    Y = mat2cell(Y, OUTPUTS, counts);
    Xf = mat2cell(Xf, INPUTS, repmat(count, 1, delays));
end
end

