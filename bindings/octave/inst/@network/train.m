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
  [Pi, Ai, EW, TV] = shallownet.positional(varargin, 4);
  [VV, EW] = deal(merge(isstruct(EW), EW, []), merge(isstruct(EW), [], EW));
  p = suit_performance(shallownet.unwrap(net));
  engine = shallownet.engine(p, p.trainFcn);
  [p, data, refitted] = shallownet.prepare(p, engine, struct('P', {P}, 'T', {T}, 'Pi', {Pi}, 'Ai', {Ai}, 'EW', {EW}));
  [indices, sets] = shallownet.division(p, engine, data, VV, TV);

  request = shallownet.request(p, engine, p.trainFcn, sets);
  for name = {'epochs', 'goal', 'time', 'max_fail'}
    request.(name{1}) = p.trainParam.(name{1});
  end
  [request.show, request.progress] = progress(p, engine);
  request.threads = nproc('overridable');
  result = __shallownet__(['train_' engine], request);
  shallownet.warn_if_untrained(p, data.raw(:, indices{1}), result);
  p = shallownet.store(p, engine, result.weights);
  p.internal.rows = numel(indices{1});
  if refitted
    net = network(p);
  else
    net = network(p, net);
  end

  if nargout > 1 || request.show > 0 || strcmp(result.stop, 'diverged')
    tr = shallownet.record(p, data, indices, result);
  end
  if request.show > 0
    printf('%s, %s\n\n', upper(p.trainFcn), tr.stop);
  end
  if nargout > 2
    [Y, Pf, Af, E] = sim(net, P, Pi, Ai, T);
  end
end

function p = suit_performance(p)
  if isempty(p.trainFcn)
    error('shallownet:input', 'net.trainFcn is empty; set it to a trainer such as ''trainlm''');
  end
  % A network from MATLAB may name functions that are lacking here.
  cellfun(@(field) shallownet.parameters(field, p.(field)), {'trainFcn', 'performFcn', 'divideFcn'}, 'UniformOutput', false);
  gives_shares = @(layer) any(strcmp(layer.transferFcn, {'logsig', 'softmax'}));
  if any(strcmp(p.trainFcn, {'trainlm', 'trainbr'})) && any(strcmp(p.performFcn, {'mae', 'sae', 'crossentropy'}))
    reason = sprintf('%s needs squared errors', p.trainFcn);
  elseif strcmp(p.performFcn, 'crossentropy') && ~all(cellfun(gives_shares, p.layers(p.outputConnect)))
    reason = 'cross-entropy needs logsig or softmax outputs';
  else
    return
  end
  warning('shallownet:performance', '%s, so mse replaces %s', reason, p.performFcn);
  p = shallownet.put(p, 'performFcn', 'mse');
end

function [show, line] = progress(p, engine)
  t = p.trainParam;
  asked = isfield(p.internal.chosen, {'show', 'showcommandline'});
  wanted = t.showCommandLine || t.showWindow && asked(1) && ~asked(2);
  show = merge(wanted && isfinite(t.show) && t.show >= 1, double(t.show), 0);
  line = sprintf('%s, Epoch {epoch}/%d', upper(p.trainFcn), t.epochs);
  if ~strcmp(engine, 'competition') || p.numLayers > 1
    line = sprintf('%s, %s {perf}/%g', line, upper(p.performFcn), t.goal);
  end
  if ~shallownet.runs_rules(p.trainFcn)
    line = sprintf('%s, Gradient {gradient}/%g', line, t.min_grad);
  end
end
