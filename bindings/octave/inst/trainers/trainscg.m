% net.trainFcn = 'trainscg'
%
% Scaled conjugate gradients, with sigma and lambda.
% trainscg(net, P, T) trains by it, and trainscg('defaultParam') gives its parameters. See train.
function [net, tr] = trainscg(varargin)
  [net, tr] = shallownet.train_by('trainscg', varargin{:});
end
