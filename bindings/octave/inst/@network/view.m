% h = view(net)
%
% Draws a network in a figure of its own, or prints it if Octave cannot plot. Connections that skip a
% box run above, those that go back run beneath, and each is marked with its delays.
function h = view(net)
  if isempty(available_graphics_toolkits())
    disp(net);
    [h(1:nargout)] = NaN;
    return
  end
  [boxes, links] = diagram(net.p);
  earlier = get(0, 'currentfigure');
  own = figure('name', net.p.name, 'integerhandle', 'off', 'tag', 'network view');
  axes('position', [0.02 0.1 0.96 0.8], 'xlim', [0.5, rows(boxes) + 0.6], 'ylim', [-3 3], 'visible', 'off');
  for k = 1:rows(boxes)
    patch(k + 0.36 * [-1 1 1 -1], [-1 -1 1 1], boxes{k, 2});
    words = boxes{k, 1};
    for row = 1:numel(words)
      text(k, 0.25 * (numel(words) + 1) - 0.5 * row, words{row}, 'horizontalalignment', 'center');
    end
  end
  for link = links'
    connect(link{:}, rows(boxes));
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

% A row for each box, with its words and colour, and for each link, with its two boxes and delays.
function [boxes, links] = diagram(p)
  [boxes, links] = deal(cell(0, 2), cell(0, 3));
  for j = 1:p.numInputs
    boxes(end + 1, :) = {{'Input', sprintf('%d', p.inputs{j}.size)}, [0.82 0.92 0.82]};
  end
  [connected, settings] = deal([p.inputConnect, p.layerConnect], [p.inputWeights, p.layerWeights]);
  for i = 1:p.numLayers
    words = {sprintf('Layer %d', i), merge(p.biasConnect(i), 'W, b', 'W'), ...
             sprintf('%d %s', p.layers{i}.size, p.layers{i}.transferFcn)};
    boxes(end + 1, :) = {words, [0.82 0.88 0.97]};
    for j = find(connected(i, :))
      links(end + 1, :) = {j, rows(boxes), settings{i, j}.delays};
    end
  end
  for i = find(p.outputConnect)
    boxes(end + 1, :) = {{'Output', sprintf('%d', p.outputs{i}.size)}, [0.98 0.9 0.78]};
    links(end + 1, :) = {p.numInputs + i, rows(boxes), 0};
  end
end

function connect(from, to, delays, count)
  if to == from + 1
    line(to - [0.64 0.36 0.42 0.36 0.42], [0 0 0.1 0 -0.1], 'color', 'k');
    place = [to - 0.5, 0.3];
  else
    [side, offset] = deal(merge(to > from, 1, -1), 0.25 * abs(to - from) / count + 0.08);
    level = 1.3 + 1.4 * abs(to - from) / count;
    line([from + offset * [1 1], to - offset + [0 0 -0.03 0 0.03]], side * [1 level level 1 1.15 1 1.15], 'color', 'k');
    place = [(from + to) / 2, side * (level + 0.18)];
  end
  if any(delays)
    runs = numel(delays) > 1 && all(diff(delays) == 1);
    text(place(1), place(2), merge(runs, sprintf('%d:%d', delays([1 end])), mat2str(delays)), 'horizontalalignment', 'center');
  end
end
