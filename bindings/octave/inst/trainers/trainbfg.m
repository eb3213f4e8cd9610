% net.trainFcn = 'trainbfg'
%
% The BFGS quasi-Newton method, with searchFcn and alpha.
% trainbfg(net, P, T) trains by it, and trainbfg('defaultParam') gives its parameters. See train.
function [net, tr] = trainbfg(varargin)
  [net, tr] = shallownet.train_by('trainbfg', varargin{:});
end
