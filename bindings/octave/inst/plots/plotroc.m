% h = plotroc(T, Y, name, T2, Y2, name2, ...)
%
% Plots each class's true positive rate against its false positive rate.
function varargout = plotroc(varargin)
  [varargout{1:nargout}] = shallownet.panels(@draw, varargin);
end

function draw(T, Y, name)
  [tpr, fpr] = roc(T, Y);
  curves = [{}, fpr; {}, tpr];
  lines = plot(curves{:}, 'linewidth', 2);
  line([0 1], [0 1], 'color', [0.6 0.6 0.6]);
  axis([-0.02 1.02 -0.02 1.02]);
  legend(lines, strcat({'Class '}, num2str((1:numel(lines))')), 'location', 'southeast');
  xlabel('False positive rate');
  ylabel('True positive rate');
  title(strtrim([name ' ROC']), 'interpreter', 'none');
end
