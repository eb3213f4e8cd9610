% net = network(numInputs, numLayers, biasConnect, inputConnect, layerConnect, outputConnect)
%
% A network to wire by hand. Every argument is optional, and nothing is connected by default.
% Layers may be connected in any way, so long as every loop has a delay.
% A network is a value, and the names of its fields ignore case.
function net = network(varargin)
  if nargin == 2 && isstruct(varargin{1})
    % The package's own form: new weights in p, for a network whose layout stays.
    net = reweighed(varargin{2}, varargin{1}, []);
    return
  elseif nargin == 1 && isstruct(varargin{1})
    p = varargin{1};
  elseif nargin == 1 && isa(varargin{1}, 'network')
    p = shallownet.unwrap(varargin{1});
  else
    p = shallownet.blank(varargin{:});
  end
  % Whatever changes p must renew the plan. A file loads only if it has just these two fields.
  % There is no saveobj to drop the plan: Octave 7 ignores its result, or writes a broken MAT-file.
  net = class(struct('p', p, 'plan', planned(p)), 'network');
end
