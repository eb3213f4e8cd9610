% [W1, b1, W2, b2] = solverbe(P, T, spread) is version 2's newrbe. See simurb.
function varargout = solverbe(varargin)
  varargout = shallownet.to_matrices(newrbe(varargin{:}));
end
