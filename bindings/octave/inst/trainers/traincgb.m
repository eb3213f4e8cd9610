% net.trainFcn = 'traincgb'
%
% Conjugate gradients with Powell-Beale restarts, with searchFcn and alpha.
% traincgb(net, P, T) trains by it, and traincgb('defaultParam') gives its parameters. See train.
function [net, tr] = traincgb(varargin)
  [net, tr] = shallownet.train_by('traincgb', varargin{:});
end
