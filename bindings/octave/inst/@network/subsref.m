% net.field reads a field, whatever its case, and net(X, ...) is sim(net, X, ...).
function varargout = subsref(net, index)
  if ~strcmp(index(1).type, '()')
    varargout = read(net.p, index, 'network');
  elseif isscalar(index)
    [varargout{1:max(nargout, 1)}] = sim(net, index.subs{:});
  else
    varargout = read(sim(net, index(1).subs{:}), index(2:end), 'userdata');
  end
end

function values = read(value, index, owner)
  for k = 1:numel(index)
    subs = index(k).subs;
    if index(k).type(1) == '.' && isstruct(value) && ~strcmp(owner, 'userdata')
      if ~isfield(value, subs)
        [subs, value] = shallownet.field(value, subs, owner);
      end
      value = value.(subs);
      owner = subs;
    elseif index(k).type(1) == '{' && iscell(value)
      values = value(subs{:});
      if ~isscalar(values)
        rest = @(each) read(each, index(k + 1:end), owner);
        values = [cell(1, 0), cellfun(rest, values(:)', 'UniformOutput', false){:}];
        return
      end
      value = values{1};
    else
      value = subsref(value, index(k));
    end
  end
  values = {value};
end
