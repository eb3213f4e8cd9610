% [db, LS] = learncon(b, P, Z, N, A, T, E, gW, gA, D, LP, LS)
%
% The conscience: each bias is e/c, where c follows its neuron's output at the rate LP.lr.
function [db, LS] = learncon(varargin)
  given = shallownet.learning_arguments(varargin{:});
  shares = (1 - given.LP.lr) * exp(1) ./ given.W + given.LP.lr * mean(given.A, 2);
  [db, LS] = deal(exp(1) ./ shares - given.W, given.LS);
end
