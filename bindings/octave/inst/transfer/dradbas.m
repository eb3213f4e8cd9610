% D = dradbas(N, A) is the slope of radbas at N.
function D = dradbas(N, ~)
  D = radbas('dn', N);
end
