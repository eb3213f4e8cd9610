% [c, cm, ind, per] = confusion(T, Y)
%
% c is the share of samples that are misclassified. cm(i, j) counts those of class i taken for class
% j, and ind{i, j} lists them. A single row stands for two classes, divided at 0.5.
% Row i of per has, of the samples not taken for class i, the share that are of it; of those taken
% for it, the share that are not; and then 1 less the second, and 1 less the first.
function [c, cm, ind, per] = confusion(T, Y)
  [T, Y] = shallownet.paired(T, Y);
  known = ~any(isnan(T + Y), 1);
  if rows(T) == 1
    [T, Y] = deal([T < 0.5; T >= 0.5], [Y < 0.5; Y >= 0.5]);
  end
  [truth, chosen] = deal(vec2ind(T), vec2ind(Y));
  [i, j] = ndgrid(1:rows(T));
  ind = arrayfun(@(i, j) find(known & truth == i & chosen == j), i, j, 'UniformOutput', false);
  cm = cellfun('numel', ind);
  c = 1 - trace(cm) / nnz(known);
  [right, taken] = deal(diag(cm), sum(cm, 1)');
  [missed, others] = deal(sum(cm, 2) - right, nnz(known) - taken);
  per = [missed, taken - right, right, others - missed] ./ max([others, taken, taken, others], 1);
end
