% h = view(net) draws a network's layers in a figure of its own, or prints them if Octave cannot plot.
function h = view(net)
  if isempty(available_graphics_toolkits())
    disp(net);
    [h(1:nargout)] = NaN;
    return
  end
  p = net.p;
  boxes = cell(0, 2);
  for i = 1:p.numInputs
    boxes(end + 1, :) = {{'Input', sprintf('%d', p.inputs{i}.size)}, [0.82 0.92 0.82]};
  end
  for i = 1:p.numLayers
    parts = [merge(p.biasConnect(i), 'W, b', 'W'), merge(p.layerConnect(i, i), ', feedback', '')];
    if i == 1 && p.numInputDelays > 0
      parts = [parts ', delays'];
    end
    words = {sprintf('Layer %d', i), parts, sprintf('%d %s', p.layers{i}.size, p.layers{i}.transferFcn)};
    boxes(end + 1, :) = {words, [0.82 0.88 0.97]};
  end
  for i = find(p.outputConnect)
    boxes(end + 1, :) = {{'Output', sprintf('%d', p.outputs{i}.size)}, [0.98 0.9 0.78]};
  end

  earlier = get(0, 'currentfigure');
  own = figure('name', p.name, 'integerhandle', 'off');
  axes('position', [0.02 0.3 0.96 0.4], 'xlim', [0.5, rows(boxes) + 0.6], 'ylim', [-1.5 1.5], 'visible', 'off');
  for k = 1:rows(boxes)
    patch(k + 0.38 * [-1 1 1 -1], [-1 -1 1 1], boxes{k, 2});
    words = boxes{k, 1};
    for row = 1:numel(words)
      text(k, 0.25 * (numel(words) + 1) - 0.5 * row, words{row}, 'horizontalalignment', 'center');
    end
    if k > 1
      line(k - [0.62 0.38 0.44 0.38 0.44], [0 0 0.1 0 -0.1], 'color', 'k');
    end
  end
  % The script's next plot belongs in its own figure.
  set(own, 'nextplot', 'new');
  if ~isempty(earlier)
    set(0, 'currentfigure', earlier);
  end
  if nargout > 0
    h = own;
  end
end
