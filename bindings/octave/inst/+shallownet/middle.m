% The centre and half the width of each range, or 0 and 1 in place of what it lacks.
function [centre, half] = middle(ranges)
  centre = sum(ranges / 2, 2);
  half = abs(diff(ranges / 2, 1, 2));
  centre(~isfinite(centre)) = 0;
  half(~isfinite(half) | half == 0) = 1;
end
