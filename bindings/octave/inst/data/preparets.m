% [Xs, Xi, Ai, Ts, EWs, shift] = preparets(net, X, T)
%
% Takes the first steps of the sequence X to fill a network's input delays, and drops them from T.
function [Xs, Xi, Ai, Ts, EWs, shift] = preparets(net, X, T = {}, feedback = {}, EWs = {1})
  if ~isempty(feedback)
    shallownet.lacking('networks that feed their outputs back');
  end
  shift = net.numInputDelays;
  [Xs, Xi, Ai, Ts] = deal(X(:, shift + 1:end), X(:, 1:shift), cell(net.numLayers, 0), T(:, shift + 1:end));
  if columns(EWs) == columns(X)
    EWs = EWs(:, shift + 1:end);
  end
end
