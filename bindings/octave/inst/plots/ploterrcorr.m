% h = ploterrcorr(E) plots the autocorrelation of a sequence's first row of errors, with 95% limits.
function varargout = ploterrcorr(E, varargin)
  varargout(1:nargout) = {shallownet.draw_correlation(E, E, 'Autocorrelation of the error')};
end
