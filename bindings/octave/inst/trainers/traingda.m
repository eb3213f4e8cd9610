% net.trainFcn = 'traingda'
%
% Gradient descent whose rate lr adapts, by lr_inc, lr_dec and max_perf_inc.
% traingda(net, P, T) trains by it, and traingda('defaultParam') gives its parameters. See train.
function [net, tr] = traingda(varargin)
  [net, tr] = shallownet.train_by('traingda', varargin{:});
end
