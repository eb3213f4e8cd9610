% What version 2's trainers share. given has the layers, P, T and perhaps tp, and table a row for each
% entry of tp: the name of the parameter and its default. The results are the weights and biases, the
% number of epochs, and the sum of squared errors at each, with any adaptive rate beneath.
function results = train_matrices(trainFcn, table, given, learnFcn = 'learngd')
  [net, rest] = shallownet.from_matrices(given);
  if numel(rest) < 2
    error('shallownet:input', 'the inputs and targets must follow the layers');
  end
  net.trainFcn = trainFcn;
  net.trainParam.min_grad = 0;
  tp = [rest{3:end}, NaN(1, rows(table))];
  for k = 1:rows(table)
    net.trainParam.(table{k, 1}) = merge(isnan(tp(k)), table{k, 2}, tp(k));
  end
  if shallownet.runs_rules(trainFcn)
    [net.inputWeights{1}.learnFcn, net.biases{1}.learnFcn] = deal(learnFcn);
    if any(strcmp(table(:, 1), 'lr'))
      [net.inputWeights{1}.learnParam.lr, net.biases{1}.learnParam.lr] = deal(net.trainParam.lr);
    end
  else
    % Version 2 follows the gradient of half the sum.
    net.trainParam.lr /= 2;
  end
  [net, tr] = train(net, rest{1:2});
  record = tr.perf;
  if any(strcmp(table(:, 1), 'lr_inc') & [table{:, 2}]' ~= 1)
    record(2, :) = 2 * tr.lr;
  end
  results = [shallownet.to_matrices(net), {tr.num_epochs, record}];
end
