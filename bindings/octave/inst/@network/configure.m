% net = configure(net, X, T)
% net = configure(net, 'inputs', X, i)
% net = configure(net, 'outputs', T, i)
%
% Sets a network's sizes, ranges and scaling from examples, then initialises its weights. With i, only
% those inputs or outputs are set.
function net = configure(net, X, T = [], chosen = ':')
  p = shallownet.unwrap(net);
  ports = {p.inputs, p.outputs(p.outputConnect)};
  examples = {cell(1, p.numInputs), cell(1, p.numOutputs)};
  if ischar(X)
    side = 2 - strncmpi(X, 'input', 5);
    examples{side}(chosen) = shallownet.examples(ports{side}(chosen), T, X);
  else
    examples = {shallownet.examples(ports{1}, X, 'inputs'), shallownet.examples(ports{2}, T, 'outputs')};
  end
  net = network(shallownet.initialise(shallownet.configure(p, examples{:})));
end
