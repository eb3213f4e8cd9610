% N = netsum(Z1, Z2, ...) or netsum({Z1, Z2, ...}) adds weighted inputs and biases.
function N = netsum(varargin)
  if iscell(varargin{1})
    varargin = varargin{1};
  end
  N = plus(0, varargin{:});
end
