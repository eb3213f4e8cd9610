% D = dsatlin(N, A) is the slope of satlin at N.
function D = dsatlin(N, ~)
  D = satlin('dn', N);
end
