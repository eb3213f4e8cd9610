% Sets one field of a network or of a part of it. A function brings its default parameters.
function s = put(s, name, value)
  if numel(name) > 3 && strcmp(name(end - 2:end), 'Fcn')
    value = shallownet.function_name(value, name);
  end
  switch name
    case {'trainFcn', 'learnFcn', 'divideFcn', 'performFcn'}
      s.([name(1:end - 3) 'Param']) = shallownet.parameters(name, value);
    case {'trainParam', 'learnParam', 'divideParam', 'performParam', 'adaptParam'}
      value = shallownet.merged(s.(name), value, name);
    case 'transferFcn'
      shallownet.transfer(value, 'output');
    case 'processFcns'
      if ~iscell(value)
        value = repmat({value}, ~isempty(value));
      end
      value = cellfun(@(each) shallownet.function_name(each, name), value(:)', 'UniformOutput', false);
      s.processParams = cellfun(@shallownet.processing, value, 'UniformOutput', false);
    case {'size', 'dimensions', 'numInputs', 'numLayers', 'delays'}
      value = vec(shallownet.numbers(value, name))';
      if any(value < 0 | value ~= fix(value) | isinf(value)) || ~isscalar(value) && name(1) ~= 'd'
        error('shallownet:input', '%s takes whole numbers, 0 or more', name);
      elseif strcmp(name, 'dimensions')
        s.size = prod(value);
      end
    case {'showWindow', 'showCommandLine'}
      value = ~isempty(value) && ~any(strcmpi(value, {'false', 'off', 'no'})) && value(1) ~= 0;
    otherwise
      if isnumeric(value) && ~strcmp(name, 'userdata')
        value = full(double(value));
      end
  end
  s.(name) = value;
end
