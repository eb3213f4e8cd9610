% h = plotfit(net, X, T, name, X2, T2, name2, ...)
%
% Plots the output of a network with one input through its targets, and the errors beneath.
function varargout = plotfit(net, varargin)
  table = shallownet.groups(varargin, 2);
  joined = @(k) cell2mat(cellfun(@shallownet.sequence, table(:, k)', 'UniformOutput', false));
  [X, T] = deal(joined(1), joined(2));
  varargout(1:nargout) = {shallownet.canvas()};
  if rows(X) > 1
    text(0.5, 0.5, 'plotfit needs a network with one input', 'horizontalalignment', 'center');
    axis('off');
    return
  end
  ends = minmax(X);
  sweep = linspace(ends(1), ends(2), 400);
  subplot(3, 1, [1 2]);
  plot(X, T(1, :), 'bo', sweep, sim(net, sweep)(1, :), 'k-');
  xlim(shallownet.padded(ends, 0.02));
  legend('Targets', 'Fit');
  ylabel('Output and target');
  title('Function fit');
  subplot(3, 1, 3);
  stem(X, T(1, :) - sim(net, X)(1, :), '.');
  xlim(shallownet.padded(ends, 0.02));
  xlabel('Input');
  ylabel('Error');
end
