% The name of a function, from text in any case or from a handle.
function name = function_name(name, field)
  if iscell(name) && isscalar(name)
    name = name{1};
  end
  if is_function_handle(name)
    name = func2str(name);
  elseif isempty(name)
    name = '';
  elseif ~ischar(name)
    error('shallownet:input', '%s must be the name of a function', field);
  end
  name = lower(strrep(name, ' ', ''));
  % Version 3 had its own names for two trainers.
  others = struct('none', '', 'trainwb', 'trainb', 'trainwb1', 'trainr');
  if isfield(others, name)
    name = others.(name);
  end
end
