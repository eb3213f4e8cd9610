% Raises the error for something that the toolbox has and this package does not.
function lacking(varargin)
  error('shallownet:lacking', 'shallownet lacks %s', sprintf(varargin{:}));
end
