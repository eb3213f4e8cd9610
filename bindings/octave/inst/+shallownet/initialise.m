% New weights for the given layers.
function p = initialise(p, layers = 1:p.numLayers)
  if isempty(p.initFcn)
    return
  elseif ~strcmp(p.initFcn, 'initlay')
    shallownet.lacking('the network initFcn ''%s''; it has initlay', p.initFcn);
  end
  for i = layers
    [inputs, sources] = deal(find(p.inputConnect(i, :)), find(p.layerConnect(i, :)));
    settings = [p.inputWeights(i, inputs), p.layerWeights(i, sources)];
    weights = [p.IW(i, inputs), p.LW(i, sources)];
    ranges = [cellfun(@(port) port.processedRange, p.inputs(inputs)(:)', 'UniformOutput', false), ...
              cellfun(@(layer) layer.range, p.layers(sources)(:)', 'UniformOutput', false)];
    for k = 1:numel(ranges)
      ranges{k} = repmat(ranges{k}, numel(settings{k}.delays), 1);
    end
    [units, bias] = deal(p.layers{i}.size, p.b{i});
    if units == 0 || all(cellfun('isempty', weights))
      continue
    end
    switch p.layers{i}.initFcn
      case 'initnw'
        [joined, bias] = spread(p.layers{i}, vertcat(ranges{:}));
        weights = mat2cell(joined, units, cellfun('size', ranges, 1));
      case 'initwb'
        for k = find(cellfun(@(each) ~isempty(each.initFcn), settings))
          weights{k} = fresh(settings{k}, p.layers{i}, ranges{k});
        end
        if ~isempty(p.biases{i}.initFcn)
          bias = feval(p.biases{i}.initFcn, units, [1 1]);
        end
      case ''
      otherwise
        shallownet.lacking('the layer initFcn ''%s''; it has initnw, initwb', p.layers{i}.initFcn);
    end
    p.IW(i, inputs) = weights(1:numel(inputs));
    p.LW(i, sources) = weights(numel(inputs) + 1:end);
    if p.biasConnect(i)
      p.b{i} = bias;
    end
  end
  p.internal.start = [p.b, p.IW, p.LW];
end

% initsompc and initlvq work from what configure saw of the data.
function W = fresh(settings, layer, ranges)
  seen = settings.initSettings;
  if strcmp(settings.initFcn, 'initsompc') && isfield(seen, 'axes') && rows(seen.axes) == rows(ranges)
    % The map's longest side lies along the first axis.
    [~, order] = sort(range(layer.positions, 2), 'descend');
    sides = order(1:min(end, columns(seen.axes)));
    W = (seen.centre + seen.axes(:, 1:numel(sides)) * mapstd(layer.positions(sides, :)))';
  elseif strcmp(settings.initFcn, 'initsompc')
    W = midpoint(layer.size, ranges);
  elseif strcmp(settings.initFcn, 'initlvq')
    shares = ones(layer.size, 1);
    if isfield(seen, 'shares') && numel(seen.shares) == layer.size
      shares = seen.shares;
    end
    ends = round(rows(ranges) * cumsum([0; shares]) / sum(shares));
    W = double(ends(1:end - 1) < (1:rows(ranges)) & (1:rows(ranges)) <= ends(2:end));
  else
    W = feval(settings.initFcn, layer.size, ranges);
  end
end

% Nguyen and Widrow's weights, moved from [-1, 1] to the inputs' ranges and the active region.
function [W, b] = spread(layer, ranges)
  active = shallownet.transfer(layer.transferFcn, 'active');
  if ~all(isfinite(active)) || ~any(active)
    [W, b] = deal(rands(layer.size, rows(ranges)), rands(layer.size));
    return
  end
  neurons = __shallownet__('spread', struct('inputs', rows(ranges), 'units', layer.size, 'seed', rand()))';
  [centre, half] = shallownet.middle(ranges);
  W = diff(active) / 2 * neurons(:, 1:end - 1) ./ half';
  b = diff(active) / 2 * neurons(:, end) + sum(active) / 2 - W * centre;
end
