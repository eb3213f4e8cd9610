% [A, E, W, b] = adaptwh(W, b, P, T, lr) is version 2's Widrow-Hoff rule after each sample, at the rate lr (0.1).
function [A, E, W, b] = adaptwh(W, b, P, T, lr = 0.1)
  net = setwb(newlin(minmax(P), rows(W), 0, lr), [b(:); W(:)]);
  [net, A, E] = adapt(net, con2seq(P), con2seq(T));
  [A, E, W, b] = deal([A{:}], [E{:}], net.IW{1}, net.b{1});
end
