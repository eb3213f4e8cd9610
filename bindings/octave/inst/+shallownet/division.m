% The indices of the training, validation and test samples, and each set's data. VV and TV may bring
% samples of their own, whose indices come after the others.
function [indices, sets] = division(p, engine, data, VV, TV)
  count = columns(data.inputs);
  [indices, sets] = deal({1:count, [], []}, {data, [], []});
  given = {[], VV, TV};
  for k = find(~cellfun('isempty', given))
    if ~all(isfield(given{k}, {'P', 'T'}))
      error('shallownet:input', 'validation and test structs need the fields P and T');
    elseif ~isempty(given{k}.P)
      [~, sets{k}] = shallownet.prepare(p, engine, given{k});
      indices{k} = max([indices{:}]) + (1:columns(sets{k}.inputs));
    end
  end
  if isempty([indices{2:3}]) && ~isempty(p.divideFcn) && ~strcmp(p.divideMode, 'none')
    [indices{:}] = feval(p.divideFcn, count, p.divideParam);
    if p.trainParam.max_fail == 0
      indices(1:2) = {sort([indices{1:2}]), []};
    end
    sets = cellfun(@(chosen) subset(data, chosen), indices, 'UniformOutput', false);
  elseif p.trainParam.max_fail == 0
    [indices{2}, sets{2}] = deal([]);
  end
end

% A series must stay whole, so there the other samples only lose their targets.
function data = subset(data, chosen)
  if isfield(data, 'history')
    others = ~ismember(1:columns(data.inputs), chosen);
    [data.weights(:, others), data.known(others)] = deal(0);
  else
    for name = {'inputs', 'targets', 'weights', 'known'}
      data.(name{1}) = data.(name{1})(:, chosen);
    end
  end
end
