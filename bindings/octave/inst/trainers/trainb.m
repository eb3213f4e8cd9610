% net.trainFcn = 'trainb'
%
% The weights' learnFcn, with the changes summed over all samples.
% trainb(net, P, T) trains by it, and trainb('defaultParam') gives its parameters. See train.
function [net, tr] = trainb(varargin)
  [net, tr] = shallownet.train_by('trainb', varargin{:});
end
