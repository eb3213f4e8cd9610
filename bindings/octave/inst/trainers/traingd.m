% net.trainFcn = 'traingd'
%
% Gradient descent, at the rate lr.
% traingd(net, P, T) trains by it, and traingd('defaultParam') gives its parameters. See train.
function [net, tr] = traingd(varargin)
  [net, tr] = shallownet.train_by('traingd', varargin{:});
end
