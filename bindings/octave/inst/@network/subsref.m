% net.field reads a field, whatever its case, and net(X, ...) is sim(net, X, ...). net.train(...) is
% train(net, ...), and so for the other methods.
function varargout = subsref(net, index)
  switch [index.type]
    case '()'
      if nargout < 2
        varargout = {sim(net, index.subs{:})};
      else
        [varargout{1:nargout}] = sim(net, index.subs{:});
      end
      return
    case '.{}'
      % Scripts read weights in loops.
      [name, subs] = index.subs;
      switch name
        case {'IW', 'LW', 'b'}
          value = net.p.(name);
          if isscalar(value = value(subs{:}))
            varargout = value;
            return
          end
      end
  end
  if index(1).type(1) == '.' && any(strcmp(index(1).subs, {'adapt', 'configure', 'init', 'perform', 'sim', 'train'}))
    given = [{}, index(2:min(end, 2)).subs];
    [varargout{1:max(nargout, 1)}] = feval(index(1).subs, net, given{:});
  elseif ~strcmp(index(1).type, '()')
    varargout = read(net.p, index, 'network');
  else
    varargout = read(sim(net, index(1).subs{:}), index(2:end), 'userdata');
  end
  % From version 10, Octave drops the values that were not asked for one by one.
  if numel(varargout) > max(nargout, 1) && ~all(cellfun('isempty', varargout(max(nargout, 1) + 1:end))) ...
      && compare_versions(version(), '10', '>=')
    error('shallownet:input', 'this Octave takes only one value from a network at a time; copy the cell array first, as in b = net.b; b{:}');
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
      if strcmp(owner, 'processSettings') && isnumeric(subs{end}) && ~isempty(value)
        % Older releases kept the steps that change nothing, so their scripts count further to mapminmax.
        subs{end} = min(subs{end}, numel(value));
      end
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
