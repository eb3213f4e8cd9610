% net.trainFcn = 'trainrp'
%
% Resilient backpropagation, with delta0, delt_inc, delt_dec and deltamax.
% trainrp(net, P, T) trains by it, and trainrp('defaultParam') gives its parameters. See train.
function [net, tr] = trainrp(varargin)
  [net, tr] = shallownet.train_by('trainrp', varargin{:});
end
