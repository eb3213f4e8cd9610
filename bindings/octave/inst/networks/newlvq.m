% net = newlvq(PR, hidden, shares, rate, learnFcn)
%
% An lvqnet for inputs with the ranges or examples PR, and classes with the given shares of the samples.
function net = newlvq(PR, hidden, shares, varargin)
  net = configure(lvqnet(hidden, varargin{:}), 'inputs', PR);
  net = configure(net, 'outputs', full(diag(shares)));
end
