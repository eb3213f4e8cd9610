% net.trainFcn = 'trainlm'
%
% Levenberg-Marquardt, with mu, mu_dec, mu_inc and mu_max.
% trainlm(net, P, T) trains by it, and trainlm('defaultParam') gives its parameters. See train.
function [net, tr] = trainlm(varargin)
  [net, tr] = shallownet.train_by('trainlm', varargin{:});
end
