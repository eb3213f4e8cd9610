% The call forms that all performance functions share: (E), (E, net), (E, X, parameters), (T, Y),
% and (net, T, Y, EW, parameters), with the parameters as a struct or as names and values.
function perf = performance(name, varargin)
  values = shallownet.parameters('performFcn', name);
  [p, weights, EW, T, Y] = deal([], [], 1, [], []);
  is_data = @(each) isnumeric(each) || islogical(each) || iscell(each);
  if isempty(varargin)
    error('shallownet:input', '%s needs errors, or a network, targets and outputs', name);
  end
  found = cellfun('isclass', varargin, 'network');
  if any(found)
    p = shallownet.unwrap(varargin{found});
    if strcmp(p.performFcn, name)
      values = p.performParam;
    elseif isfield(p.performParam, 'ratio')
      values.ratio = p.performParam.ratio;
    end
  end
  count = find([~cellfun(is_data, varargin(~found)), true], 1) - 1;
  [given, options] = deal(varargin(~found)(1:count), varargin(~found)(count + 1:end));
  if ~isempty(options)
    if ischar(options{1})
      options = {struct(options{:})};
    end
    values = shallownet.merged(values, options{1}, 'performParam');
  end

  if count == 0
    error('shallownet:input', '%s needs numbers, as a matrix or a cell array', name);
  elseif count > 1 && (found(1) || ~strcmp(name, 'msereg') && ~any(found) && numel(given{1}) == numel(given{2}))
    [T, shape] = shallownet.sequence(given{1});
    Y = shallownet.sequence(given{2});
    if ~size_equal(T, Y) && ~isscalar(T) && ~isscalar(Y) && ~(isvector(T) && numel(T) == numel(Y))
      error('shallownet:input', 'the targets are %dx%d, but the outputs are %dx%d', size(T), size(Y));
    elseif numel(T) == numel(Y)
      Y = reshape(Y, size(T));
    end
    E = (T - Y) .* shallownet.normalisation(values, T);
    if count > 2
      EW = shallownet.error_weights(given{3}, T, shape);
    end
  else
    E = given{1};
    if iscell(E)
      E = shallownet.sequence(E);
    end
    E = full(double(E));
    if count > 1
      weights = given{end};
    end
  end

  facts = shallownet.measure(name);
  if facts.power > 0
    terms = abs(E) .^ facts.power;
  elseif isempty(T)
    error('shallownet:input', 'crossentropy needs targets and outputs');
  else
    terms = -T .* log(max(Y, realmin));
    if rows(T) == 1 || ~isempty(p) && strcmp(p.layers{end}.transferFcn, 'logsig')
      terms -= (1 - T) .* log(max(1 - Y, realmin));
    end
  end
  terms = (terms .* EW)(~isnan(E));
  perf = sum(terms) / merge(facts.sums, 1, numel(terms));

  share = shallownet.regularisation(name, values);
  if share > 0 && ~isempty(p)
    weights = formwb([], p.b, p.IW, p.LW);
  end
  if share > 0 && ~isempty(weights)
    perf = (1 - share) * perf + share * meansq(weights(:));
  end
end
