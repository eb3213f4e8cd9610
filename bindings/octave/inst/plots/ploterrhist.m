% h = ploterrhist(E, name, E2, name2, ..., 'bins', count)
%
% Draws a histogram of errors, with the sets stacked, in 20 bins by default.
function varargout = ploterrhist(varargin)
  count = 20;
  if nargin > 2 && strcmpi(varargin(end - 1), 'bins')
    count = varargin{end};
    varargin(end - 1:end) = [];
  end
  table = shallownet.groups(varargin, 1);
  errors = cellfun(@shallownet.finite, table(:, 1)', 'UniformOutput', false);
  ends = shallownet.padded(minmax(vertcat(errors{:})'), 1e-9);
  width = diff(ends) / count;
  tally = @(E) accumarray(min(count, max(1, ceil((E - ends(1)) / width))), 1, [count 1]);
  handle = shallownet.canvas();
  bars = bar(ends(1) + width * ((1:count)' - 0.5), cell2mat(cellfun(tally, errors, 'UniformOutput', false)), 'stacked');
  line([0 0], ylim(), 'color', [0.9 0.5 0], 'linewidth', 2);
  if ~all(cellfun('isempty', table(:, 2)))
    legend(bars, table(:, 2));
  end
  xlabel('Error = target - output');
  ylabel('Samples');
  title(sprintf('Error histogram with %d bins', count));
  varargout(1:nargout) = {handle};
end
