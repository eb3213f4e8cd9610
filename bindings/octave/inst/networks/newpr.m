% net = newpr(P, T, hidden, ...)
%
% A network to recognise patterns, with the arguments of newff's first form. Every layer is tansig,
% and it trains by trainscg.
function net = newpr(P, T, hidden = [], varargin)
  defaults = {[], repmat({'tansig'}, 1, numel(hidden) + 1), 'trainscg'};
  net = shallownet.from_examples('Pattern Recognition Neural Network', defaults, P, T, hidden, varargin{:});
end
