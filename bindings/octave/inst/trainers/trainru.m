% net.trainFcn = 'trainru'
%
% The weights' learnFcn after each sample, in a random order and with no targets.
% trainru(net, P) trains by it, and trainru('defaultParam') gives its parameters. See train.
function [net, tr] = trainru(varargin)
  [net, tr] = shallownet.train_by('trainru', varargin{:});
end
