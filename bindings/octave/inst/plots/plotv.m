% plotv(M, style) draws each column of the two-row matrix M as a line from the origin.
function plotv(M, style = '-')
  plot([0; 1] * M(1, :), [0; 1] * M(2, :), style);
end
