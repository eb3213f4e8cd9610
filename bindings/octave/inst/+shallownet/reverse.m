% Undoes apply.
function Y = reverse(port, Y)
  if iscell(port)
    if ~isscalar(port)
      Y = shallownet.by_port(@shallownet.reverse, port, 'processedSize', Y);
      return
    end
    port = port{1};
  end
  line = port.internal.line;
  if isstruct(line)
    Y = (Y - line.base) ./ line.gain + line.offset;
    return
  end
  for k = numel(port.processSettings):-1:1
    if ~port.processSettings{k}.no_change
      Y = feval(port.processFcns{k}, 'reverse', Y, port.processSettings{k});
    end
  end
end
