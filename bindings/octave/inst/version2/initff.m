% [W1, b1, W2, b2, ...] = initff(P, S1, F1, S2, F2, ...)
%
% Version 2's starting weights for inputs like P, and layers with the sizes S and transfer functions F.
% The targets may stand for the last size. See simuff and trainbp.
function varargout = initff(P, varargin)
  sizes = varargin(1:2:end);
  if ~isscalar(sizes{end})
    sizes{end} = rows(sizes{end});
  end
  varargout = shallownet.to_matrices(newff(minmax(P), [sizes{:}], varargin(2:2:end)));
end
