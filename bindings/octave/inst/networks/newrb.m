% [net, tr] = newrb(P, T, goal, spread, most, show)
%
% A radial basis network that gains neurons until its mean squared error is at most goal (0), or it
% has most of them. Each is put at the sample that lowers the error most. The error is printed every
% show (25) neurons, and tr.perf has it for 0, 1, 2, ... neurons. See newrbe.
function [net, tr] = newrb(P, T, varargin)
  [goal, spread, most, show] = shallownet.with_defaults(varargin, 0, 1, Inf, 25);
  [p, perf] = shallownet.radial('Radial Basis Network', 'newrb', P, T, spread, goal, most);
  net = network(p);
  tr = struct('epoch', 0:numel(perf) - 1, 'perf', perf);
  if isfinite(show)
    printf('NEWRB, neurons = %d, MSE = %g\n', [tr.epoch; tr.perf](:, mod(tr.epoch, show) == 0));
  end
end
