% net = network(numInputs, numLayers, biasConnect, inputConnect, layerConnect, outputConnect)
%
% A network to wire by hand. Every argument is optional, and nothing is connected by default.
% Layers may be connected in any way, so long as every loop has a delay.
% A network is a value, and the names of its fields ignore case.
function net = network(varargin)
  if nargin == 1 && isstruct(varargin{1})
    p = varargin{1};
  elseif nargin == 1 && isa(varargin{1}, 'network')
    p = shallownet.unwrap(varargin{1});
  else
    p = shallownet.blank(varargin{:});
  end
  % plan is what adapt has worked out from the settings, so any change to those must clear it.
  net = class(struct('p', p, 'plan', []), 'network');
end
