% The network, its method, its loss and up to three sets of samples, as the MEX file takes them. A set's
% performance is its scale times request.factor times the engine's mean loss.
function [request, scales] = request(p, method, data, varargin)
  facts = shallownet.measure(p.performFcn);
  request = struct('layers', {shallownet.layers(p)}, 'method', method, 'loss', facts.loss, 'seed', 0);
  % Only these draw from rand, so other trainers leave a script's random numbers as they were.
  if strcmp(p.trainFcn, 'trainr')
    request.seed = rand();
  end
  names = {'training', 'validation', 'test'};
  factors = ones(size(varargin));
  for k = 1:numel(varargin)
    chosen = varargin{k};
    counted = nnz(data.weights(:, chosen));
    if counted == 0 && k > 1
      chosen = [];
    end
    weights = data.weights(:, chosen);
    request.(names{k}) = struct('inputs', data.inputs(:, chosen), 'targets', data.targets(:, chosen), ...
                                'weights', merge(all(weights(:) == 1), [], weights));
    % The engine averages over the targets that count, and cross-entropy over samples.
    terms = counted / merge(facts.power == 0, rows(weights), 1);
    factors(k) = max(terms, eps) / merge(facts.sums, 1, max(sum(data.known(chosen)), 1));
  end
  share = shallownet.regularisation(p.performFcn, p.performParam) * ~any(strcmp(method.name, {'trainbr', 'rule'}));
  request.factor = max(1 - share, eps) * factors(1);
  request.decay = share / p.numWeightElements / request.factor;
  scales = factors / factors(1);
end
