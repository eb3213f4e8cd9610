% D = dlogsig(N, A) is the slope of logsig at N.
function D = dlogsig(N, ~)
  D = logsig('dn', N);
end
