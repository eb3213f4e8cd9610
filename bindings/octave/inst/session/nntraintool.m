% nntraintool has no effect, since there is no training window. See train for its progress lines.
function nntraintool(varargin)
end
