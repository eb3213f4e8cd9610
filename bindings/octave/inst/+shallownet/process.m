% The call forms that all processing functions share. fit takes data and parameters, and gives the
% settings that apply and reverse take after their data. With no data, the result serves the forms
% name.apply(X, PS) and name.reverse(Y, PS).
function [Y, settings] = process(name, fit, apply, reverse, X, varargin)
  reverses = false;
  if nargin < 5
    Y = struct('apply', @(X, PS) feval(name, 'apply', X, PS), 'reverse', @(Y, PS) feval(name, 'reverse', Y, PS));
    settings = [];
    return
  elseif ischar(X)
    if ~any(strcmpi(X, {'apply', 'reverse'}))
      shallownet.lacking('the form %s(''%s'', ...)', name, X);
    elseif numel(varargin) ~= 2 || ~isstruct(varargin{2})
      error('shallownet:input', '%s(''%s'', X, PS) needs the data and the settings', name, X);
    end
    reverses = strcmpi(X, 'reverse');
    [X, shape] = shallownet.sequence(varargin{1});
    settings = varargin{2};
  else
    [X, shape] = shallownet.sequence(X);
    values = shallownet.processing(name);
    names = fieldnames(values);
    for k = 1:numel(names)
      if isscalar(varargin) && isstruct(varargin{1})
        if isfield(varargin{1}, names{k})
          values.(names{k}) = varargin{1}.(names{k});
        end
      elseif numel(varargin) == 2 && ischar(varargin{1})
        values.(varargin{1}) = varargin{2};
      elseif k <= numel(varargin)
        values.(names{k}) = varargin{k};
      end
    end
    [values.name, values.xrows, values.yrows] = deal(name, rows(X), rows(X));
    settings = fit(X, values);
  end
  % One row of settings serves any number of rows, and the other way round.
  wanted = merge(reverses, 'yrows', 'xrows');
  action = merge(reverses, reverse, apply);
  if isfield(settings, wanted) && ~any(rows(X) == [1, settings.(wanted)]) && settings.(wanted) ~= 1
    error('shallownet:input', '%s has settings for %d rows, but the data has %d', name, settings.(wanted), rows(X));
  end
  Y = shallownet.shaped(action(X, settings), shape);
end
