% Gives an input or output the size, range and processing that suit the examples X.
function port = fit(port, X)
  [port.size, port.range] = deal(rows(X), minmax(X));
  port.internal.mean = shallownet.moments(X);
  port.internal.provisional = isempty(X);
  port.processSettings = {};
  for k = 1:numel(port.processFcns) * ~isempty(X)
    values = port.processParams{k};
    if isfield(values, 'ymin') && values.ymin == -1
      values.ymin = port.internal.floor;
    end
    [X, port.processSettings{k}] = feval(port.processFcns{k}, X, values);
  end
  port.internal.line = shallownet.port_line(port);
  [port.processedSize, port.processedRange] = deal(rows(X), minmax(X));
end
