% net = newp(PR, S, TF, LF)
% net = newp(P, T, TF, LF)
%
% A perceptron, from the inputs' ranges PR and S neurons, or from examples. See perceptron.
function net = newp(P, S = 1, varargin)
  net = shallownet.sized_by(perceptron(varargin{:}), P, S);
end
