% Y = delaysig(X, first, last)
% Y = delaysig(X, last)
%
% Version 2's stack of the signal X at each delay from first (0) to last, with zeros before its start.
function Y = delaysig(X, varargin)
  delays = [0, varargin{:}](end - 1:end);
  shifted = @(delay) [zeros(rows(X), delay), X](:, 1:columns(X));
  Y = cell2mat(arrayfun(shifted, (delays(1):delays(2))', 'UniformOutput', false));
end
