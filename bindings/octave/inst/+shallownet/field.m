% The proper spelling of a field of s, which is found in the field owner. If the toolbox has the
% field and s lacks it, s gains it.
function [name, s] = field(s, name, owner)
  if isfield(s, name)
    return
  end
  names = fieldnames(s);
  found = strcmpi(name, names);
  if any(found)
    name = names{found};
    return
  end
  switch owner
    case 'network'
      others = struct('input', s.inputs(1:min(end, 1)), 'output', s.outputs(max(end, 1):end));
      if ~isscalar(others)
        others = struct('input', [], 'output', []);
      end
      others.revert = shallownet.start(s);
    case {'trainParam', 'learnParam', 'divideParam', 'performParam', 'adaptParam'}
      % Scripts put a parameter in the wrong one of these, where it has no effect.
      kinds = cellfun(@shallownet.parameters, {'performFcn', 'divideFcn', 'learnFcn', 'trainFcn'}, 'UniformOutput', false);
      others = struct();
      for kind = kinds
        for [value, other] = kind{1}
          others.(other) = value;
        end
      end
    otherwise
      others = struct();
  end
  names = [names(~strcmp(names, 'internal')); fieldnames(others)];
  found = find(strcmpi(name, names), 1);
  if isempty(found)
    error('shallownet:field', '%s has no field ''%s''%s', owner, name, suggestion(name, names));
  end
  name = names{found};
  s.(name) = others.(name);
end

function text = suggestion(name, names)
  [~, nearest] = min(cellfun(@(other) edits(lower(name), lower(other)), names));
  text = '';
  if ~isempty(nearest)
    text = sprintf('; did you mean ''%s''?', names{nearest});
  end
end

% Levenshtein's distance.
function count = edits(from, to)
  places = 0:numel(to);
  costs = places;
  for k = 1:numel(from)
    costs = [k, min(costs(2:end) + 1, costs(1:end - 1) + (to ~= from(k)))];
    costs = cummin(costs - places) + places;
  end
  count = costs(end);
end
