% [net, tr, Y, E, Pf, Af] = train(net, P, T, Pi, Ai, EW)
% [net, tr, ...] = train(net, P, T, Pi, Ai, VV, TV)
%
% Trains by net.trainFcn, under net.trainParam, from the weights that the network has. Samples are
% columns, or the cells of a sequence. A target that is NaN is left out, and EW weighs the others.
% net.divideFcn sets samples aside for validation and testing, unless the structs VV and TV bring
% their own in fields P and T. With validation samples, the weights that suit them best are kept.
%
% tr has a value for each epoch from 0 in epoch, perf, vperf, tperf, time and, by trainer, gradient,
% mu, lr and val_fail; and also num_epochs, best_epoch, best_perf, trainInd, valInd, testInd and stop.
%
% Progress is printed if trainParam.showCommandLine is true, or if the script has set
% trainParam.show and has turned neither showWindow nor showCommandLine off.
function [net, tr, Y, E, Pf, Af] = train(net, P, T = [], varargin)
  [Pi, ~, EW, TV] = shallownet.positional(varargin, 4);
  VV = merge(isstruct(EW), EW, []);
  if isstruct(EW) || isempty(EW)
    EW = 1;
  end
  [p, data] = shallownet.prepare(suit_performance(shallownet.unwrap(net)), P, T, Pi, EW);
  [data, sets] = divide(p, data, VV, TV);

  [request, scales] = shallownet.request(p, method(p, data.shape), data, sets{:});
  for name = {'epochs', 'goal', 'time', 'max_fail'}
    request.(name{1}) = p.trainParam.(name{1});
  end
  [request.show, request.progress] = progress(p, request.method);
  request.threads = nproc('overridable');
  [request, fixed, flat] = past_hard_limits(request);
  result = __shallownet__('train', request);
  p = shallownet.store(p, [fixed, result.weights]);
  p.internal.rows = numel(sets{1});
  net = network(p);

  if flat && strcmp(result.stop, 'epochs')
    result.stop = 'gradient';
  end
  tr = shallownet.record(p, data, sets, scales, result);
  if request.show > 0
    printf('%s, %s\n\n', upper(p.trainFcn), tr.stop);
  end
  if nargout > 2
    [Y, Pf, Af, E] = sim(net, P, Pi, [], T);
  end
end

function p = suit_performance(p)
  if isempty(p.trainFcn)
    error('shallownet:input', 'net.trainFcn is empty; set it to a trainer such as ''trainlm''');
  end
  if any(strcmp(p.trainFcn, {'trainlm', 'trainbr'})) && any(strcmp(p.performFcn, {'mae', 'sae', 'crossentropy'}))
    warning('shallownet:performance', '%s needs squared errors, so mse replaces %s', p.trainFcn, p.performFcn);
    p = shallownet.put(p, 'performFcn', 'mse');
  end
end

function [data, sets] = divide(p, data, VV, TV)
  count = columns(data.inputs);
  sets = {1:count, [], []};
  given = {[], VV, TV};
  for k = find(~cellfun('isempty', given))
    extra = given{k};
    if ~all(isfield(extra, {'P', 'T'}))
      error('shallownet:input', 'validation and test structs need the fields P and T');
    elseif ~isfield(extra, 'Pi')
      extra.Pi = [];
    end
    if ~isempty(extra.P)
      [~, more] = shallownet.prepare(p, extra.P, extra.T, extra.Pi, 1);
      sets{k} = columns(data.inputs) + (1:columns(more.inputs));
      for name = {'inputs', 'targets', 'weights', 'known'}
        data.(name{1}) = [data.(name{1}), more.(name{1})];
      end
    end
  end
  if isempty([sets{2:3}]) && ~isempty(p.divideFcn) && ~strcmp(p.divideMode, 'none')
    [sets{:}] = feval(p.divideFcn, count, p.divideParam);
  end
  if p.trainParam.max_fail == 0 && ~isempty(sets{2})
    sets(1:2) = {sort([sets{1:2}]), []};
  end
end

function chosen = method(p, shape)
  switch p.trainFcn
    case {'trainc', 'trainr'}
      chosen = shallownet.rule(p, 1, strcmp(p.trainFcn, 'trainr'));
    case 'trains'
      chosen = shallownet.rule(p, shape.count, false);
    case 'trainb'
      chosen = shallownet.rule(p, Inf, false);
      if ~shallownet.transfer(p.layers{end}.transferFcn, 'steps')
        chosen.min_grad = p.trainParam.min_grad;
      end
    otherwise
      [~, settings] = shallownet.chain(p);
      if ~all(cellfun(@(each) each.learn, [settings, p.biases']))
        shallownet.lacking('weights whose learn is false under %s', p.trainFcn);
      end
      chosen = p.trainParam;
      chosen.name = p.trainFcn;
  end
end

function [show, line] = progress(p, chosen)
  t = p.trainParam;
  asked = isfield(p.internal.chosen, {'show', 'showcommandline'});
  wanted = t.showCommandLine || t.showWindow && asked(1) && ~asked(2);
  show = merge(wanted && isfinite(t.show) && t.show >= 1, double(t.show), 0);
  line = sprintf('%s, Epoch {epoch}/%d, %s {perf}/%g', upper(p.trainFcn), t.epochs, upper(p.performFcn), t.goal);
  if strcmp(chosen.name, p.trainFcn)
    line = sprintf('%s, Gradient {gradient}/%g', line, t.min_grad);
  end
end

% No gradient passes a hard limiter, so only the layers after the last one can learn by it.
function [request, fixed, flat] = past_hard_limits(request)
  last = find(cellfun(@(layer) shallownet.transfer(layer.transfer, 'steps'), request.layers), 1, 'last');
  [fixed, flat] = deal([], false);
  if isempty(last) || strcmp(request.method.name, 'rule')
    return
  end
  warning('shallownet:flat', '%s has no slope, so no gradient reaches layer %d or any before it', ...
          request.layers{last}.transfer, last);
  flat = last == numel(request.layers);
  if flat
    request.method = struct('name', 'rule', 'learnFcn', 'learnp', 'lr', 0, 'bias_lr', 0, ...
                            'batch', Inf, 'shuffle', false, 'min_grad', 0);
    [request.epochs, request.decay] = deal(0);
  end
  front = request.layers(1:last - flat);
  request.layers(1:last - flat) = [];
  if ~isempty(front)
    fixed = cell2mat(cellfun(@(layer) layer.neurons(:)', front, 'UniformOutput', false));
    for name = {'training', 'validation', 'test'}
      request.(name{1}).inputs = shallownet.simulate(front, request.(name{1}).inputs);
    end
  end
end
