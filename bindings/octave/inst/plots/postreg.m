% [m, b, r] = postreg(Y, T)
%
% Plots outputs against targets, and gives the line Y = m*T + b and the correlation r. A third
% argument, 'hide', leaves out the plot.
function [m, b, r] = postreg(Y, T, option = '')
  [r, m, b] = regression(T, Y, 'one');
  if ~strcmp(option, 'hide')
    shallownet.draw_regression(T, Y, '');
  end
end
