% The two call forms of the rules that learn from errors. change takes P, E and the rate.
function [dW, second] = learn(change, varargin)
  if numel(varargin) <= 3
    [P, E, lr] = shallownet.with_defaults(varargin, [], [], 0.01);
    [dW, second] = deal(change(P, E, lr), change(ones(1, columns(P)), E, lr));
  else
    given = shallownet.learning_arguments(varargin{:});
    [dW, second] = deal(change(given.P, given.E, given.LP.lr), given.LS);
  end
end
