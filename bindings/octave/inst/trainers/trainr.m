% net.trainFcn = 'trainr'
%
% The weights' learnFcn after each sample, in random order.
% trainr(net, P, T) trains by it, and trainr('defaultParam') gives its parameters. See train.
function [net, tr] = trainr(varargin)
  [net, tr] = shallownet.train_by('trainr', varargin{:});
end
