% net.trainFcn = 'traingdm'
%
% Gradient descent, at the rate lr with the momentum mc.
% traingdm(net, P, T) trains by it, and traingdm('defaultParam') gives its parameters. See train.
function [net, tr] = traingdm(varargin)
  [net, tr] = shallownet.train_by('traingdm', varargin{:});
end
