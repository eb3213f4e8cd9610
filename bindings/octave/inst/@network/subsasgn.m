% net.field = value sets a field, whatever its case, and updates those that depend on it.
function net = subsasgn(net, index, value)
  before = net.p;
  name = index(1).subs;
  if index(1).type ~= '.'
    error('shallownet:input', 'networks form no arrays; keep several in a cell array');
  elseif ~any(strcmp(name, {'IW', 'LW', 'b'}))
    if any(strcmpi(name, {'input', 'output'}))
      place = merge(strcmpi(name, 'input'), 1, before.numLayers);
      index = [substruct('.', [name 's'], '{}', {place}), index(2:end)];
    end
    index(1).subs = name = shallownet.field(before, index(1).subs, 'network');
  end
  switch name
    case {'IW', 'LW', 'b'}
      p = builtin('subsasgn', before, index, value);
      p.(name) = checked(p.(name), before.(name), name);
      net = reweighed(net, p, net.plan.learning);
      return
  end
  p = assign(before, index, value, 'network');
  switch name
    case {'numInputs', 'numLayers', 'biasConnect', 'inputConnect', 'layerConnect', ...
          'outputConnect', 'inputs', 'layers', 'outputs', 'inputWeights', 'layerWeights'}
      p = shallownet.conform(p, before);
    case 'trainParam'
      if numel(index) == 2
        p.internal.chosen.(lower(index(2).subs)) = true;
      end
    case 'trainFcn'
      p.internal.chosen = struct('trainfcn', true);
  end
  if any(strcmp(name, {'name', 'userdata', 'trainFcn', 'trainParam', 'divideFcn', 'divideParam', ...
                       'performFcn', 'performParam', 'adaptFcn', 'adaptParam'}))
    % Only learning reads these.
    net.p = p;
    net.plan.learning = [];
  else
    net = network(p);
  end
end

function s = assign(s, index, value, owner)
  rest = index(2:end);
  if strcmp(owner, 'userdata')
    s = builtin('subsasgn', s, index, value);
  elseif index(1).type(1) == '.' && isstruct(s)
    [name, s] = shallownet.field(s, index(1).subs, owner);
    if isempty(rest)
      s = shallownet.put(s, name, value);
    elseif strcmp(name, 'processFcns')
      s = shallownet.put(s, name, builtin('subsasgn', s.(name), rest, value));
    else
      s.(name) = assign(s.(name), rest, value, name);
    end
  elseif index(1).type(1) == '{' && iscell(s) && ~isempty(rest)
    try
      places = reshape(1:numel(s), size(s))(index(1).subs{:});
    catch
      error('shallownet:input', 'net.%s is %dx%d, and has no such entry', owner, rows(s), columns(s));
    end
    for k = places(:)'
      s{k} = assign(s{k}, rest, value, owner);
    end
  else
    s = builtin('subsasgn', s, index, value);
  end
end

function new = checked(new, old, name)
  if ~iscell(new) || numel(new) ~= numel(old)
    error('shallownet:input', 'net.%s must stay a %dx%d cell array', name, rows(old), columns(old));
  end
  new = reshape(new, size(old));
  kinds = cellfun('typeinfo', new, 'UniformOutput', false);
  fits = (strcmp(kinds, 'matrix') | strcmp(kinds, 'scalar')) & cellfun('size_equal', new, old);
  if fits
    return
  end
  for k = find(~fits(:))'
    given = shallownet.numbers(new{k}, ['net.' name]);
    if numel(given) == numel(old{k}) && (isempty(given) || isvector(given) && isvector(old{k}))
      given = reshape(given, size(old{k}));
    elseif ~size_equal(given, old{k})
      [i, j] = ind2sub(size(old), k);
      cure = merge(isempty(old{k}), '; configure or connect it first', '');
      error('shallownet:input', 'net.%s{%d,%d} must be %dx%d, not %dx%d%s', name, i, j, ...
            rows(old{k}), columns(old{k}), rows(given), columns(given), cure);
    end
    new{k} = given;
  end
end
