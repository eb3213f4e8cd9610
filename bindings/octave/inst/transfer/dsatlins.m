% D = dsatlins(N, A) is the slope of satlins at N.
function D = dsatlins(N, ~)
  D = satlins('dn', N);
end
