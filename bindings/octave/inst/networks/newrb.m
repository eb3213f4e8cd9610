% [net, tr] = newrb(P, T, goal, spread, most, show)
%
% A radial basis network that gains neurons until its mean squared error is at most goal (0), or it
% has most of them. Each is put at the sample that lowers the error most. The error is printed every
% show (25) neurons, and tr.perf has it for 0, 1, 2, ... neurons. See newrbe.
function [net, tr] = newrb(P, T, varargin)
  [P, T] = shallownet.samples(P, T);
  [goal, spread, most, show] = shallownet.with_defaults(varargin, 0, 1, columns(P), 25);
  found = __shallownet__('centres', struct('inputs', P, 'targets', T, 'sharpness', shallownet.sharpness(spread), ...
                                           'goal', double(goal), 'most', double(most)));
  tr = struct('epoch', 0:numel(found.samples), 'perf', found.perf);
  if isfinite(show)
    printf('NEWRB, neurons = %d, MSE = %g\n', [tr.epoch; tr.perf](:, mod(tr.epoch, show) == 0));
  end
  net = shallownet.fit_radial('Radial Basis Network', P, T, P(:, merge(isempty(found.samples), 1, found.samples)), spread);
end
