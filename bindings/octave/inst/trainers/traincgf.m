% net.trainFcn = 'traincgf'
%
% Fletcher-Reeves conjugate gradients, with searchFcn and alpha.
% traincgf(net, P, T) trains by it, and traincgf('defaultParam') gives its parameters. See train.
function [net, tr] = traincgf(varargin)
  [net, tr] = shallownet.train_by('traincgf', varargin{:});
end
