% Plans a network that is loaded, be it MATLAB's or this package's, whatever plan was saved with it.
% An error here would lose the file's other variables, so it waits until the network is used.
function net = loadobj(net)
  fields = struct(net);
  try
    if isfield(fields, 'p')
      net = network(fields.p);
    else
      net = network(shallownet.imported(fields));
    end
  catch failure
    net = __shallownet_refused__(fields, sprintf('a loaded network cannot run: %s', failure.message));
  end
end
