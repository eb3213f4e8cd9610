% X = catsignals(X1, X2, ...) puts sequences one above another. A matrix is one step.
function X = catsignals(varargin)
  matrices = ~cellfun('isclass', varargin, 'cell');
  varargin(matrices) = num2cell(varargin(matrices));
  X = vertcat(varargin{:});
end
