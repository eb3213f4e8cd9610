% net.trainFcn = 'trains'
%
% The weights' learnFcn after each time step.
% trains(net, P, T) trains by it, and trains('defaultParam') gives its parameters. See train.
function [net, tr] = trains(varargin)
  [net, tr] = shallownet.train_by('trains', varargin{:});
end
