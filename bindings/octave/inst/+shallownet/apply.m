% Passes data through the processing of one input or output, or of a cell array of them, stacked.
function X = apply(port, X)
  if iscell(port)
    if ~isscalar(port)
      X = shallownet.by_port(@shallownet.apply, port, 'size', X);
      return
    end
    port = port{1};
  end
  line = port.internal.line;
  if isstruct(line)
    X = (X - line.offset) .* line.gain + line.base;
    return
  end
  for k = 1:numel(port.processSettings)
    if ~port.processSettings{k}.no_change
      X = feval(port.processFcns{k}, 'apply', X, port.processSettings{k});
    end
  end
end
