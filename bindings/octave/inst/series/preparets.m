% [Xs, Xi, Ai, Ts, EWs, shift] = preparets(net, X, T, F, EW)
%
% Arranges sequences for a network with delays. X has the inputs, T the targets, and F the targets that
% are fed back, as in narnet and narxnet. The first shift steps fill the delay states Xi and Ai, and
% are dropped from Xs and Ts. After removedelay, Ts is that much further ahead, and ends in NaN.
function [Xs, Xi, Ai, Ts, EWs, shift] = preparets(net, X = {}, T = {}, F = {}, EWs = {1})
  p = shallownet.unwrap(net);
  [X, T, F] = deal([{}, X], [{}, T], [{}, F]);
  [steps, shift] = deal(max(cellfun('size', {X, T, F}, 2)), max(p.numInputDelays, p.numLayerDelays));
  layers = find(p.outputConnect);
  loops = ~strcmp(cellfun(@(port) port.feedbackMode, p.outputs(layers), 'UniformOutput', false), 'none');
  fed = [[p.outputs{layers}].feedbackInput];
  if steps <= shift || any(~ismember(cellfun('size', {X, T, F}, 2), [0, steps]))
    error('shallownet:input', 'preparets needs cell arrays of one length, with more than %d steps; see con2seq', shift);
  elseif rows(F) ~= nnz(loops)
    error('shallownet:input', 'the network feeds %d outputs back, so the fourth argument needs that many rows', nnz(loops));
  end
  [Xs, Ts] = deal(merged(X, F(1:numel(fed), :), fed, steps), merged(T, F, find(loops), steps));

  Ai = shallownet.latest({}, shallownet.sizes(p.layers), columns([Xs; Ts]{1}), p.numLayerDelays);
  for k = find(loops & cellfun(@(port) isempty(port.feedbackInput), p.outputs(layers)))
    port = p.outputs{layers(k)};
    if port.internal.provisional
      port = shallownet.fit(port, [Ts{k, shift + 1:end}]);
    end
    Ai(layers(k), :) = cellfun(@(Y) shallownet.apply(port, Y), Ts(k, shift - columns(Ai) + 1:shift), 'UniformOutput', false);
  end
  [Xs, Xi] = deal(Xs(:, shift + 1:end), Xs(:, shift - p.numInputDelays + 1:shift));
  ahead = p.outputs{layers(end)}.feedbackDelay;
  Ts = [Ts, repmat(gmultiply(Ts(:, end), NaN), 1, max(ahead, 0))](:, (shift + 1:steps) + ahead);
  if columns(EWs) == steps
    EWs = EWs(:, shift + 1:end);
  end
end

% The rows of others, with those of inserted at the given places among them.
function whole = merged(others, inserted, places, steps)
  whole = cell(rows(others) * ~isempty(others) + numel(places), steps);
  whole(places, :) = reshape(inserted, [], steps);
  whole(setdiff(1:end, places), :) = reshape(others, [], steps);
end
