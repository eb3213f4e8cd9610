% [A1, A2] = simurb(P, W1, b1, W2, b2)
%
% Version 2's outputs of a radial basis network's layers. With one result, it is the last layer's.
function varargout = simurb(P, W1, b1, W2, b2)
  hidden = radbas(dist(W1, P) .* b1);
  varargout = {hidden, W2 * hidden + b2}(1 + (nargout < 2):2);
end
