% net.trainFcn = 'traincgp'
%
% Polak-Ribiere conjugate gradients, with searchFcn and alpha.
% traincgp(net, P, T) trains by it, and traincgp('defaultParam') gives its parameters. See train.
function [net, tr] = traincgp(varargin)
  [net, tr] = shallownet.train_by('traincgp', varargin{:});
end
