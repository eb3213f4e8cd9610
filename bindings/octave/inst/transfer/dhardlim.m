% D = dhardlim(N, A) is the slope of hardlim at N.
function D = dhardlim(N, ~)
  D = hardlim('dn', N);
end
