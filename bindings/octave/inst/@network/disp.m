% disp(net) prints a network's shape, functions and the sizes of its weights.
function text = disp(net)
  p = net.p;
  lines = {['  ' p.name], ''};
  for i = 1:p.numInputs
    lines{end + 1} = port(sprintf('inputs{%d}', i), p.inputs{i});
  end
  for i = 1:p.numLayers
    lines{end + 1} = entry(sprintf('layers{%d}', i), ...
                           sprintf('%d %s', p.layers{i}.size, p.layers{i}.transferFcn));
  end
  for i = find(p.outputConnect)
    lines{end + 1} = port(sprintf('outputs{%d}', i), p.outputs{i});
  end
  lines{end + 1} = '';
  for name = {'numInputs', 'numLayers', 'numInputDelays', 'numLayerDelays', 'numWeightElements', ...
              'biasConnect', 'inputConnect', 'layerConnect', 'outputConnect', 'initFcn', ...
              'performFcn', 'divideFcn', 'divideParam', 'trainFcn', 'trainParam', 'IW', 'LW', 'b'}
    lines{end + 1} = entry(name{1}, shown(p.(name{1})));
  end
  whole = sprintf('%s\n', lines{:});
  if nargout > 0
    text = whole;
  else
    fputs(stdout, whole);
  end
end

function line = entry(name, value)
  line = sprintf('%19s: %s', name, value);
end

function line = port(name, value)
  line = entry(name, strjoin([{sprintf('size %d', value.size)}, value.processFcns], ', '));
end

function text = shown(value)
  if ischar(value)
    text = ['''' value ''''];
  elseif isstruct(value)
    pairs = cellfun(@(name) [name ' ' shown(value.(name))], fieldnames(value)', 'UniformOutput', false);
    pairs(5:4:end) = strcat({["\n" blanks(21)]}, pairs(5:4:end));
    text = strrep(strjoin(pairs, ', '), " \n", "\n");
  elseif iscell(value)
    sizes = cellfun(@(one) sprintf('%dx%d', size(one)), value(~cellfun('isempty', value)), 'UniformOutput', false);
    text = sprintf('{%dx%d cell} %s', size(value), strjoin(sizes(:)', ', '));
  elseif numel(value) > 25
    text = sprintf('[%dx%d]', size(value));
  else
    text = mat2str(double(value), 6);
  end
end
