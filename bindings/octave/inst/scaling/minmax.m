% PR = minmax(P) has the least and the greatest value of each row of P, leaving out NaN.
function PR = minmax(P)
  if iscell(P)
    PR = arrayfun(@(i) minmax([P{i, :}]), (1:rows(P))', 'UniformOutput', false);
  elseif columns(P) == 0
    PR = NaN(rows(P), 2);
  else
    PR = full(double([min(P, [], 2), max(P, [], 2)]));
  end
end
