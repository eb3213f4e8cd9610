% net.trainFcn = 'trainbu'
%
% The weights' learnFcn once an epoch, with no targets.
% trainbu(net, P) trains by it, and trainbu('defaultParam') gives its parameters. See train.
function [net, tr] = trainbu(varargin)
  [net, tr] = shallownet.train_by('trainbu', varargin{:});
end
