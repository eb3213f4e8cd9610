% [r, m, b] = regression(T, Y)
% [r, m, b] = regression(T, Y, 'one')
%
% For each row, or for all as one, the correlation r of outputs with targets and the line Y = m*T + b.
function [r, m, b] = regression(T, Y, ~)
  [T, Y] = shallownet.paired(T, Y);
  if nargin > 2
    [T, Y] = deal(T(:)', Y(:)');
  end
  unknown = isnan(T + Y);
  [T(unknown), Y(unknown)] = deal(NaN);
  [centre_t, deviation_t] = shallownet.moments(T);
  [centre_y, deviation_y] = shallownet.moments(Y);
  counts = sum(~unknown, 2);
  covariance = shallownet.moments((T - centre_t) .* (Y - centre_y)) .* counts ./ (counts - 1);
  r = covariance ./ (deviation_t .* deviation_y);
  m = covariance ./ deviation_t .^ 2;
  b = centre_y - m .* centre_t;
end
