% [W, b] = solvelin(P, T) is version 2's newlind.
function varargout = solvelin(P, T)
  varargout = shallownet.to_matrices(newlind(P, T));
end
