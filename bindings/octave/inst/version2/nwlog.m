% [W, b] = nwlog(S, R) is as nwtan, for logsig neurons.
function [W, b] = nwlog(S, R)
  [W, b] = nwtan(S, R);
  [W, b] = deal(2 * W, 2 * b);
end
