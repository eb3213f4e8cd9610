% h = plotconfusion(T, Y, name, T2, Y2, name2, ...)
%
% Draws the confusion matrix, with a row for each output class and a column for each target class.
% The margins give the share of each row, each column and the whole that is right.
function varargout = plotconfusion(varargin)
  [varargout{1:nargout}] = shallownet.panels(@draw, varargin);
end

function draw(T, Y, name)
  [~, counts] = confusion(T, Y);
  [counts, classes] = deal(counts', rows(counts));
  right = 100 * [diag(counts)', trace(counts)];
  ax = newplot();
  for i = 1:classes + 1
    for j = 1:classes + 1
      if max(i, j) <= classes
        colour = merge(i == j, [0.72 0.88 0.72], merge(counts(i, j) > 0, [0.97 0.76 0.74], [1 1 1]));
        words = sprintf('%d', counts(i, j));
      else
        total = sum(counts(merge(i > classes, ':', i), merge(j > classes, ':', j))(:));
        colour = merge(i == j, [0.7 0.8 0.95], [0.9 0.9 0.9]);
        words = merge(total > 0, sprintf('%.1f%%', right(min(i, j)) / total), '-');
      end
      patch(j + [-1 1 1 -1] / 2, i + [-1 -1 1 1] / 2, colour);
      text(j, i, words, 'horizontalalignment', 'center');
    end
  end
  labels = [num2cell((1:classes) - (rows(shallownet.sequence(T)) == 1)), {'all'}];
  labels = cellfun(@num2str, labels, 'UniformOutput', false);
  set(ax, 'xlim', [0.5, classes + 1.5], 'ylim', [0.5, classes + 1.5], 'ydir', 'reverse', 'ticklength', [0 0], ...
      'xtick', 1:classes + 1, 'ytick', 1:classes + 1, 'xticklabel', labels, 'yticklabel', labels);
  xlabel('Target class');
  ylabel('Output class');
  title(strtrim([name ' Confusion matrix']), 'interpreter', 'none');
end
