% D = dtansig(N, A) is the slope of tansig at N.
function D = dtansig(N, ~)
  D = tansig('dn', N);
end
