% A learning function's arguments by name, with defaults for the parameters in LP.
function given = learning_arguments(varargin)
  names = {'W', 'P', 'Z', 'N', 'A', 'T', 'E', 'gW', 'gA', 'D', 'LP', 'LS'};
  varargin(end + 1:numel(names)) = {[]};
  given = cell2struct(varargin(1:numel(names)), names, 2);
  values = shallownet.parameters('learnFcn');
  if isstruct(given.LP)
    for [value, name] = given.LP
      values.(lower(name)) = value;
    end
  elseif isscalar(given.LP)
    values.lr = given.LP;
  end
  given.LP = values;
end
