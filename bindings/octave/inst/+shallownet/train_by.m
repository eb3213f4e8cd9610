% A trainer called by name: with a network it trains, and with text it gives its default parameters.
function [net, tr] = train_by(name, net, varargin)
  if nargin < 2 || ischar(net)
    [net, tr] = deal(shallownet.parameters('trainFcn', name), []);
    return
  end
  if ~strcmp(net.trainFcn, name)
    net.trainFcn = name;
  end
  [net, tr] = train(net, varargin{:});
end
