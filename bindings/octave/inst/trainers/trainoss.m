% net.trainFcn = 'trainoss'
%
% The one-step secant method, with searchFcn and alpha.
% trainoss(net, P, T) trains by it, and trainoss('defaultParam') gives its parameters. See train.
function [net, tr] = trainoss(varargin)
  [net, tr] = shallownet.train_by('trainoss', varargin{:});
end
