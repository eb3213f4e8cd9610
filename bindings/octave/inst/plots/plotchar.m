% plotchar(c) draws 35 values as a character 5 wide and 7 high. See prprob.
function plotchar(c)
  hintonw(reshape(c, 5, 7)');
  set(gca(), 'xtick', [], 'ytick', []);
  xlabel('');
  ylabel('');
end
