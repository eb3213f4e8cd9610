% The network, its method, its loss and up to three sets of samples, as the MEX file takes them. A set's
% performance is request.factor times the engine's mean loss.
function request = request(p, engine, trainFcn, sets)
  facts = shallownet.measure(p.performFcn);
  method = shallownet.method(p, engine, trainFcn, sets{1}.shape.count);
  request = struct('method', method, 'loss', facts.loss, 'seed', 0, 'decay', 0);
  % Only these draw from rand, so other trainers leave a script's random numbers as they were.
  if isfield(method, 'shuffle') && method.shuffle
    request.seed = rand();
  end
  switch engine
    case 'competition'
      request = with_competition(request, p, sets{1}, facts);
      return
    case 'chain'
      request.layers = shallownet.layers(p);
    otherwise
      request.wiring = shallownet.wiring(p);
  end
  names = {'training', 'validation', 'test'};
  for k = find(cellfun(@(set) ~isempty(set) && any(set.weights(:)), sets) | (1:numel(sets)) == 1)
    set = rmfield(sets{k}, {'raw', 'Pf', 'absent', 'unknown', 'shape'});
    % The engine averages over the targets that count, and cross-entropy over samples.
    terms = nnz(set.weights) / merge(facts.power == 0, rows(set.weights), 1);
    scales(k) = max(terms, eps) / merge(facts.sums, 1, max(sum(set.known), 1));
    set.weights *= scales(k) / scales(1);
    if strcmp(engine, 'chain') && all(set.weights(:) == 1)
      set.weights = [];
    end
    request.(names{k}) = set;
  end
  share = shallownet.regularisation(p.performFcn, p.performParam) * ~any(strcmp(method.name, {'trainbr', 'rule'}));
  request.factor = max(1 - share, eps) * scales(1);
  request.decay = share / p.numWeightElements / request.factor;
  if strcmp(engine, 'descent') && ~facts.sums
    request.method.lr *= request.factor;
  end
end

% The engine's loss is the share of wrong classes, each of which is two errors of size 1. Without
% classes there is no performance.
function request = with_competition(request, p, set, facts)
  known = set.known > 0;
  [request.neurons, request.training.inputs] = deal([p.IW{1}, resize(p.b{1}, rows(p.IW{1}), 1)]', set.inputs(:, known));
  [request.unit_classes, request.input_classes] = deal([]);
  request.factor = NaN;
  if p.numLayers > 1
    request.factor = 2 * merge(facts.sums, nnz(known), 1 / rows(set.targets));
    [request.unit_classes, request.input_classes] = deal(vec2ind(p.LW{2, 1}), vec2ind(set.targets(:, known)));
  end
end
