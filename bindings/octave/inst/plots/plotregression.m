% h = plotregression(T, Y, name, T2, Y2, name2, ...)
%
% Plots outputs against targets with their line and correlation, in a panel for each set.
function varargout = plotregression(varargin)
  [varargout{1:nargout}] = shallownet.panels(@shallownet.draw_regression, varargin);
end
