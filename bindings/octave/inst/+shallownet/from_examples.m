% A network from the arguments of newff's newer form, which newfit and newpr share.
function net = from_examples(name, defaults, P, T, varargin)
  [hidden, transfers, trainFcn, learnFcn, performFcn] = shallownet.with_defaults(varargin, defaults{:}, 'learngdm', 'mse');
  if ~iscell(transfers)
    transfers = {transfers};
  end
  p = shallownet.multilayer(name, hidden, transfers, trainFcn, learnFcn, performFcn);
  % An empty list of processing functions means none, so only those left off take the default.
  rest = {{'fixunknowns', 'removeconstantrows', 'mapminmax'}, p.outputs{end}.processFcns, 'dividerand'};
  rest(1:numel(varargin) - 5) = varargin(6:end);
  p.inputs{1} = shallownet.put(p.inputs{1}, 'processFcns', rest{1});
  p.outputs{end} = shallownet.put(p.outputs{end}, 'processFcns', rest{2});
  p = shallownet.put(p, 'divideFcn', rest{3});
  net = configure(network(p), P, T);
end
