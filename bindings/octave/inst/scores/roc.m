% [tpr, fpr, thresholds] = roc(T, Y)
%
% The true and false positive rates of outputs at or above each threshold. With several classes,
% each result has a cell for each.
function [tpr, fpr, thresholds] = roc(T, Y)
  [T, Y] = shallownet.paired(T, Y);
  if rows(T) > 1
    [tpr, fpr, thresholds] = cellfun(@roc, num2cell(T, 2)', num2cell(Y, 2)', 'UniformOutput', false);
    return
  end
  known = ~isnan(T + Y);
  [Y, order] = sort(Y(known), 'descend');
  positive = T(known)(order) >= 0.5;
  ends = [diff(Y) ~= 0, true];
  tpr = [0, cumsum(positive)(ends)] / max(nnz(positive), 1);
  fpr = [0, cumsum(~positive)(ends)] / max(nnz(~positive), 1);
  thresholds = [Inf, Y(ends)];
end
