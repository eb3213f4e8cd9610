% D = dposlin(N, A) is the slope of poslin at N.
function D = dposlin(N, ~)
  D = poslin('dn', N);
end
