% hintonw(W) draws a square for each weight, its area the size, green if positive and red if negative.
function hintonw(W, varargin)
  ax = newplot();
  for side = {1, [0.2 0.65 0.3]; -1, [0.85 0.25 0.2]}'
    [i, j] = find(side{1} * W > 0);
    if ~isempty(i)
      half = 0.45 * sqrt(abs(W(side{1} * W > 0)(:)') / max(abs(W(:))));
      patch(j(:)' + [-1; 1; 1; -1] * half, i(:)' + [-1; -1; 1; 1] * half, 'w', 'facecolor', side{2});
    end
  end
  set(ax, 'xlim', [0.5, columns(W) + 0.5], 'ylim', [0.5, rows(W) + 0.5], 'ydir', 'reverse', 'box', 'on', ...
      'dataaspectratio', [1 1 1], 'xtick', 1:ceil(columns(W) / 8):columns(W), 'ytick', 1:ceil(rows(W) / 8):rows(W));
  xlabel('Input');
  ylabel('Neuron');
end
