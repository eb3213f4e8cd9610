% net.trainFcn = 'trainbr'
%
% Levenberg-Marquardt with Bayesian regularisation, which needs no validation samples.
% trainbr(net, P, T) trains by it, and trainbr('defaultParam') gives its parameters. See train.
function [net, tr] = trainbr(varargin)
  [net, tr] = shallownet.train_by('trainbr', varargin{:});
end
