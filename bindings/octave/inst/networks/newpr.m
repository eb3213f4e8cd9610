% net = newpr(P, T, hidden, ...)
%
% A network to recognise patterns, with the arguments of newff's first form. Every layer is tansig,
% and it trains by trainscg.
function net = newpr(P, T, hidden = [], varargin)
  net = shallownet.two_forms('Pattern Recognition Neural Network', {'tansig', 'trainscg'}, P, T, hidden, varargin{:});
end
