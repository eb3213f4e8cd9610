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
  port.processSettings = lent(port.processSettings, find(strcmp(port.processFcns, 'mapminmax'), 1));
  port.internal.line = shallownet.port_line(port);
  [port.processedSize, port.processedRange] = deal(rows(X), minmax(X));
end

% Recent releases leave out the steps that change nothing, and older ones keep them. So that scripts
% find mapminmax's settings in either place, those steps carry them too.
function settings = lent(settings, place)
  if isempty(place) || isempty(settings)
    return
  end
  for k = find(cellfun(@(each) each.no_change, settings(1:place - 1)))
    for [value, name] = settings{place}
      if ~isfield(settings{k}, name)
        settings{k}.(name) = value;
      end
    end
  end
end
