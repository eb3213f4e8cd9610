% Fits the input to X and the output to T, unless they are empty, and sizes the weights to suit.
function p = configure(p, X, T)
  if p.numInputs > 1
    shallownet.lacking('networks with several inputs; stack them into one');
  end
  if ~isempty(X)
    p.inputs{1} = shallownet.fit(p.inputs{1}, X);
  end
  if ~isempty(T)
    p.outputs{end} = shallownet.fit(p.outputs{end}, T);
    p.layers{end}.size = p.outputs{end}.processedSize;
    % One softmax unit could only ever say 1.
    if p.layers{end}.size == 1 && strcmp(p.layers{end}.transferFcn, 'softmax')
      p.layers{end}.transferFcn = 'logsig';
    end
  end
  p = shallownet.conform(p, p);
end
