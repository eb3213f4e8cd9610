% Ranges widened on each side by a share of half their width.
function ranges = padded(ranges, share)
  [centre, half] = shallownet.middle(ranges);
  ranges = centre + (1 + share) * half * [-1 1];
end
