% The first count arguments, [] where absent. Options such as 'useParallel' have no effect here.
function varargout = positional(given, count)
  varargout = cell(1, count);
  for k = 1:min(count, numel(given))
    if ischar(given{k}) && ~isempty(given{k})
      break
    end
    varargout{k} = given{k};
  end
end
