% barerr(E) draws a bar for each sample's sum of squared errors.
function barerr(E, ~)
  bar(sumsq(E, 1));
  xlabel('Sample');
  ylabel('Sum squared error');
end
