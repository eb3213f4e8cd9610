% N = netsum(Z1, Z2, ...) or netsum({Z1, Z2, ...}) adds weighted inputs and biases.
function N = netsum(varargin)
  N = plus(0, [{}, varargin{:}]{:});
end
