% net.trainFcn = 'traingdx'
%
% Gradient descent with the momentum mc and a rate that adapts as in traingda.
% traingdx(net, P, T) trains by it, and traingdx('defaultParam') gives its parameters. See train.
function [net, tr] = traingdx(varargin)
  [net, tr] = shallownet.train_by('traingdx', varargin{:});
end
