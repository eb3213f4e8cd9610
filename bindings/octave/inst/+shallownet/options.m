% A constructor's arguments, given in order and then by name. The rest are names and their defaults.
function varargout = options(given, varargin)
  names = varargin(1:2:end);
  places = cellfun(@(each) max([0, find(strcmpi(each, names))]), given);
  first = find([places, 1], 1);
  [varargout{1:numel(names)}] = shallownet.with_defaults(given(1:first - 1), varargin{2:2:end});
  % Empty hidden sizes ask for no hidden layer, not for the default.
  for k = find(strcmp(names(1:min(end, first - 1)), 'hiddenSizes'))
    varargout(k) = given(k);
  end
  for k = first:2:numel(given)
    if places(k) == 0 || k == numel(given)
      error('shallownet:input', 'expected pairs of a name and a value; the names are %s', strjoin(names, ', '));
    end
    varargout(places(k)) = given(k + 1);
  end
end
