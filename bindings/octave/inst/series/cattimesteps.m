% X = cattimesteps(X1, X2, ...) puts sequences one after another. A matrix is one step.
function X = cattimesteps(varargin)
  matrices = ~cellfun('isclass', varargin, 'cell');
  varargin(matrices) = num2cell(varargin(matrices));
  X = horzcat(varargin{:});
end
