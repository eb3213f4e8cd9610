% net = patternnet(hidden, trainFcn, performFcn)
%
% A classifier of tansig hidden layers (one of 10 by default), trained by 'trainscg' on
% 'crossentropy'. Targets have a row for each class and the output is softmax; with a single row of
% zeros and ones it is logsig. Targets with another range are scaled to that.
function net = patternnet(varargin)
  [hidden, trainFcn, performFcn] = shallownet.options(varargin, 'hiddenSizes', 10, 'trainFcn', 'trainscg', ...
                                                      'performFcn', 'crossentropy');
  transfers = [cell(1, numel(hidden)), {'softmax'}];
  p = shallownet.multilayer('Pattern Recognition Neural Network', hidden, transfers, trainFcn, 'learngdm', performFcn);
  p.outputs{end} = shallownet.put(p.outputs{end}, 'processFcns', {'mapminmax'});
  net = network(p);
end
