% D = dpurelin(N, A) is the slope of purelin at N.
function D = dpurelin(N, ~)
  D = purelin('dn', N);
end
