% D = dtribas(N, A) is the slope of tribas at N.
function D = dtribas(N, ~)
  D = tribas('dn', N);
end
