% net.trainFcn = 'trainc'
%
% The weights' learnFcn after each sample, in order.
% trainc(net, P, T) trains by it, and trainc('defaultParam') gives its parameters. See train.
function [net, tr] = trainc(varargin)
  [net, tr] = shallownet.train_by('trainc', varargin{:});
end
