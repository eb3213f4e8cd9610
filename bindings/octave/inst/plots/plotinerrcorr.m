% h = plotinerrcorr(X, E) plots the correlation of the first input with the first error at each lag.
function varargout = plotinerrcorr(X, E, varargin)
  varargout(1:nargout) = {shallownet.draw_correlation(X, E, 'Correlation of the input with the error')};
end
