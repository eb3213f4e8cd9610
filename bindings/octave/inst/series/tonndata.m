% [Y, wasMatrix] = tonndata(X, columnSamples, cellTime)
%
% Turns data into a time sequence. A matrix has a step in each column, or in each row if
% columnSamples is false. With cellTime, or a cell array X, each cell is a step, and columnSamples
% says whether its samples are columns.
function [Y, wasMatrix] = tonndata(X, columnSamples = true, cellTime = false)
  wasMatrix = ~iscell(X);
  Y = [{}, X];
  if ~columnSamples
    Y = cellfun(@transpose, Y, 'UniformOutput', false);
  end
  if wasMatrix && ~cellTime
    Y = con2seq(Y{1});
  end
end
