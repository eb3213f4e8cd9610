% D = dhardlms(N, A) is the slope of hardlims at N.
function D = dhardlms(N, ~)
  D = hardlims('dn', N);
end
