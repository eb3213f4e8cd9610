% net = newsom(P, dimensions, topologyFcn, distanceFcn, steps, radius)
% net = newsom(P, dimensions, topologyFcn, distanceFcn, order_lr, order_steps, tune_lr, tune_nd)
%
% A selforgmap, by default [5 8], for inputs with the ranges or examples P. In the second form, every
% neuron starts at their centre and learns by learnsom, from one input at a time.
function net = newsom(P, varargin)
  [dimensions, topologyFcn, distanceFcn] = shallownet.with_defaults(varargin, [5 8], [], []);
  rest = varargin(4:end);
  is_old = numel(rest) > 2 || any([rest{1:min(end, 1)}] < 1);
  [steps, radius] = shallownet.with_defaults(merge(is_old, {}, rest), [], []);
  net = selforgmap(dimensions, steps, radius, topologyFcn, distanceFcn);
  if is_old
    net.trainFcn = 'trainr';
    net.inputWeights{1}.initFcn = 'midpoint';
    net.inputWeights{1}.learnFcn = 'learnsom';
    values = struct2cell(net.inputWeights{1}.learnParam);
    [values{:}] = shallownet.with_defaults(rest, values{:});
    net.inputWeights{1}.learnParam = cell2struct(values, fieldnames(net.inputWeights{1}.learnParam));
  elseif columns(P) == 2
    % Two corners would put the whole map on one line, where neurons coincide and never part.
    half = diag(diff(double(P), 1, 2)) / 2;
    P = mean(P, 2) + full([half, -half]);
  end
  net = configure(net, 'inputs', P);
end
