% net = patternnet(hidden, trainFcn, performFcn)
%
% A classifier of tansig hidden layers (one of 10 by default), trained by 'trainscg' on
% 'crossentropy'. Targets have a row for each class and the output is softmax; with a single row of
% zeros and ones it is logsig.
function net = patternnet(hidden = 10, trainFcn = 'trainscg', performFcn = 'crossentropy')
  transfers = [cell(1, numel(hidden)), {'softmax'}];
  p = shallownet.multilayer('Pattern Recognition Neural Network', hidden, transfers, trainFcn, 'learngdm', performFcn);
  p.outputs{end} = shallownet.put(p.outputs{end}, 'processFcns', {});
  net = network(p);
end
