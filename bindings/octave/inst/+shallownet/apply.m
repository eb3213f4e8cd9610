% Passes data through an input's or output's processing.
function X = apply(port, X)
  for k = 1:numel(port.processSettings)
    if ~port.processSettings{k}.no_change
      X = feval(port.processFcns{k}, 'apply', X, port.processSettings{k});
    end
  end
end
