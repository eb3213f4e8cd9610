% [W1, b1, W2, b2, count, errors] = solverb(P, T, [show most goal spread])
%
% Version 2's newrb, whose goal (0.02) and errors are sums of squares. See simurb.
function varargout = solverb(P, T, dp = [])
  values = [25, columns(P), 0.02, 1];
  values(~isnan(dp)) = dp(~isnan(dp));
  [net, tr] = newrb(P, T, values(3) / numel(T), values(4), values(2), values(1));
  varargout = [shallownet.to_matrices(net), {tr.epoch(end), tr.perf * numel(T)}];
end
