% N = netprod(Z1, Z2, ...) or netprod({Z1, Z2, ...}) multiplies weighted inputs and biases.
function N = netprod(varargin)
  N = times(1, [{}, varargin{:}]{:});
end
