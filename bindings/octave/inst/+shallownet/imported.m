% The fields of a network that MATLAB saved, from its own. What an old release lacks takes its default.
% So do parameters that were saved as objects, which only MATLAB can read.
function p = imported(saved)
  links = cellfun(@(name) logical(full(saved.(name))), {'biasConnect', 'inputConnect', 'layerConnect', 'outputConnect'}, ...
                  'UniformOutput', false);
  p = shallownet.blank(numel(saved.inputs), numel(saved.layers), links{:});
  p = copied(p, saved, 'name userdata sampleTime adaptFcn adaptParam derivFcn initFcn divideMode plotFcns plotParams');
  for name = {'train', 'divide', 'perform'}
    p = with_function(p, saved, name{1});
  end
  for i = 1:p.numLayers
    p.layers{i} = copied(p.layers{i}, saved.layers{i}, ...
                         'name size dimensions transferFcn initFcn netInputFcn distanceFcn topologyFcn userdata');
    p.layers{i} = with_places(p.layers{i}, saved.layers{i});
    p.outputs{i}.internal.floor = max(-1, min(shallownet.transfer(p.layers{i}.transferFcn, 'output')));
  end
  for j = 1:p.numInputs
    p.inputs{j} = port(p.inputs{j}, saved.inputs{j});
  end
  for i = find(p.outputConnect)
    p.outputs{i} = port(p.outputs{i}, saved.outputs{i});
    % An input that stands for an output is a copy of it, so the output tells of both.
    if ~isempty(p.outputs{i}.feedbackInput)
      p.outputs{i}.feedbackOutput = i;
    end
  end
  for kind = {'biases', 'biasConnect', 'b'; 'inputWeights', 'inputConnect', 'IW'; 'layerWeights', 'layerConnect', 'LW'}'
    [settings, connect, values] = kind{:};
    for k = find(p.(connect)(:))'
      own = copied(p.(settings){k}, saved.(settings){k}, 'initFcn learn delays weightFcn userdata');
      p.(values){k} = full(double(saved.(values){k}));
      own.size = size(p.(values){k})(1:2 - strcmp(values, 'b'));
      p.(settings){k} = with_function(own, saved.(settings){k}, 'learn');
    end
  end
  given = [p.b, p.IW, p.LW];
  p = shallownet.conform(p);
  if ~all(cellfun(@(own, kept) isempty(own) && isempty(kept) || size_equal(own, kept), given, [p.b, p.IW, p.LW])(:))
    error('shallownet:input', 'its weights do not fit its layers');
  end
  if isfield(saved, 'revert') && all(isfield(saved.revert, {'IW', 'LW', 'b'}))
    start = cellfun(@(own) full(double(own)), [saved.revert.b, saved.revert.IW, saved.revert.LW], 'UniformOutput', false);
    start(cellfun('isempty', start)) = {[]};
    p.internal.start = start;
  end
  % The engine names any function that it lacks.
  if ~p.internal.is_chain && all(shallownet.sizes([p.inputs', p.layers']))
    __shallownet__('check', struct('wiring', shallownet.wiring(p)));
  end
end

% An object loads as a struct of its class's name and its place in the file.
function answer = is_readable(value)
  answer = ~isobject(value) && ~(isstruct(value) && isfield(value, 'MCOS'));
end

function s = copied(s, saved, names)
  for name = ostrsplit(names, ' ')
    if isfield(saved, name{1}) && isfield(s, name{1}) && is_readable(saved.(name{1}))
      value = saved.(name{1});
      if strcmp(name{1}, 'adaptParam')
        s.adaptParam = copied(s.adaptParam, value, 'passes');
      else
        s = shallownet.put(s, name{1}, value);
      end
    end
  end
end

% A function that this package lacks matters only to training, which then names it.
function s = with_function(s, saved, stem)
  [field, parameters] = deal([stem 'Fcn'], [stem 'Param']);
  if ~isfield(saved, field)
    return
  end
  try
    s = shallownet.put(s, field, saved.(field));
  catch
    s.(field) = saved.(field);
  end
  if isfield(saved, parameters) && isstruct(saved.(parameters)) && is_readable(saved.(parameters))
    for [value, name] = saved.(parameters)
      s.(parameters) = shallownet.put(s.(parameters), name, value);
    end
  end
end

% A map keeps the places that it was trained with, which randtop could not draw again.
function layer = with_places(layer, saved)
  if all(isfield(saved, {'positions', 'distances'})) && ~isempty(saved.positions)
    [layer.positions, layer.distances] = deal(full(double(saved.positions)), full(double(saved.distances)));
    layer.internal = {layer.dimensions, layer.topologyFcn, layer.distanceFcn};
  end
end

function own = port(own, saved)
  own = copied(own, saved, 'name size range feedbackInput feedbackOutput feedbackDelay feedbackMode userdata');
  if rows(own.range) ~= own.size
    own.range = ones(own.size, 1) * [-Inf Inf];
  end
  % An LVQ network's outputs list a step that only remembers the classes' shares.
  steps = [];
  if isfield(saved, 'processFcns')
    steps = find(~strcmp(saved.processFcns(:)', 'lvqoutputs'));
    own = shallownet.put(own, 'processFcns', saved.processFcns(steps));
  end
  X = own.range;
  for k = 1:numel(steps)
    defaults = own.processParams{k};
    own.processParams{k} = copied(defaults, saved.processParams{steps(k)}, strjoin(fieldnames(defaults)'));
    if own.size > 0
      own.processSettings{k} = step_settings(own.processFcns{k}, saved.processSettings{steps(k)});
    end
  end
  own.internal.line = shallownet.port_line(own);
  [own.internal.provisional, own.internal.mean] = deal(own.size == 0, shallownet.middle(own.range));
  own.processedRange = minmax(shallownet.apply(own, X));
  own.processedSize = rows(own.processedRange);
  if isfield(saved, 'processedRange') && size_equal(saved.processedRange, own.processedRange)
    own.processedRange = double(saved.processedRange);
  end
end

function s = step_settings(name, saved)
  if ~(isstruct(saved) && is_readable(saved))
    shallownet.lacking('a way to read the settings of %s, which were saved as an object', name);
  end
  s = struct('no_change', false);
  for [value, field] = saved
    s = shallownet.put(s, field, value);
  end
  s.no_change = logical(s.no_change);
  for field = intersect(fieldnames(s)', {'shift', 'unknown', 'keep', 'remove'})(:)'
    s.(field{1}) = s.(field{1})(:)';
  end
  if strcmp(name, 'mapstd') && ~isfield(s, 'gain')
    s.gain = merge(s.xstd == 0, 1, s.ystd ./ s.xstd);
  elseif strcmp(name, 'mapstd') && isfield(s, 'xoffset')
    s.xmean = s.xoffset;
  elseif strcmp(name, 'removeconstantrows') && ~isfield(s, 'constants')
    s.constants = s.value(:);
  end
end
