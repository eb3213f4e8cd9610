% X = catsamples(X1, X2, ...)
% X = catsamples(X1, X2, ..., 'pad', value)
%
% Joins the samples of matrices, or of sequences step by step. 'pad' lengthens the shorter sequences
% with the value, by default NaN.
function X = catsamples(varargin)
  place = find(strcmpi(varargin, 'pad'), 1);
  if ~isempty(place)
    value = shallownet.with_defaults(varargin(place + 1:end), NaN);
    varargin(place:end) = [];
    steps = max(cellfun(@numtimesteps, varargin));
    for k = find(cellfun('isclass', varargin, 'cell'))
      filler = cellfun(@(step) repmat(value, size(step)), varargin{k}(:, 1), 'UniformOutput', false);
      varargin{k} = [varargin{k}, repmat(filler, 1, steps - columns(varargin{k}))];
    end
  end
  X = varargin{1};
  for next = varargin(2:end)
    X = shallownet.cellwise(@horzcat, X, next{1});
  end
end
