% net = configure(net, X, T)
% net = configure(net, 'inputs', X)
% net = configure(net, 'outputs', T)
%
% Sets a network's sizes, ranges and scaling from examples, then initialises its weights.
function net = configure(net, X, T = [], ~)
  if ischar(X) && strncmpi(X, 'input', 5)
    [X, T] = deal(T, []);
  elseif ischar(X)
    X = [];
  end
  p = shallownet.configure(shallownet.unwrap(net), shallownet.sequence(X), shallownet.sequence(T));
  net = network(shallownet.initialise(p));
end
