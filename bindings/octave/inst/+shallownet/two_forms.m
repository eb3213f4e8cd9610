% A network from either form of newff's arguments, which its kin share. defaults has a transfer function
% for the output layer of the newer form, and a trainer.
function net = two_forms(name, defaults, P, S, varargin)
  if nargin < 4
    error('shallownet:input', 'the network needs inputs and targets, or ranges and sizes');
  end
  are_sizes = isnumeric(S) && isvector(S) && all(S >= 1 & S == fix(S));
  if isempty(varargin)
    is_old = are_sizes && columns(P) == 2 && isrow(S);
  else
    is_old = are_sizes && ~isnumeric(varargin{1});
    if ~is_old && ~isnumeric(varargin{1})
      varargin = [{[]}, varargin];
    end
  end
  if is_old
    net = from_ranges(name, defaults{2}, P, S, varargin);
  else
    net = from_examples(name, defaults{:}, P, S, varargin);
  end
end

function net = from_ranges(name, trainFcn, PR, S, given)
  [chosen, trainFcn, learnFcn, performFcn] = shallownet.with_defaults(given, {}, trainFcn, 'learngdm', 'mse');
  transfers = repmat({'tansig'}, 1, numel(S));
  [transfers{:}] = shallownet.with_defaults(cellstr(chosen), transfers{:});
  p = shallownet.chained(name, S, transfers, 'initnw', learnFcn);
  p = shallownet.put(shallownet.put(p, 'trainFcn', trainFcn), 'performFcn', performFcn);
  net = configure(network(p), 'inputs', PR);
end

function net = from_examples(name, last, trainFcn, P, T, given)
  [hidden, chosen, trainFcn, learnFcn, performFcn] = shallownet.with_defaults(given, [], {}, trainFcn, 'learngdm', 'mse');
  transfers = [cell(1, numel(hidden)), {last}];
  [transfers{:}] = shallownet.with_defaults([{}, chosen], transfers{:});
  p = shallownet.multilayer(name, hidden, transfers, trainFcn, learnFcn, performFcn);
  % An empty list of processing functions means none, so only those left off take the default.
  rest = {{'fixunknowns', 'removeconstantrows', 'mapminmax'}, p.outputs{end}.processFcns, 'dividerand'};
  rest(1:numel(given) - 5) = given(6:end);
  p.inputs{1} = shallownet.put(p.inputs{1}, 'processFcns', rest{1});
  p.outputs{end} = shallownet.put(p.outputs{end}, 'processFcns', rest{2});
  p = shallownet.put(p, 'divideFcn', rest{3});
  net = configure(network(p), P, T);
end
