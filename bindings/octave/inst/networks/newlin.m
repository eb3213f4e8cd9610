% net = newlin(PR, S, ID, LR)
% net = newlin(P, T, ID, LR)
%
% A linear layer, from the inputs' ranges PR and S neurons, or from examples. With samples in place
% of LR, the rate is their maxlinlr. See linearlayer.
function net = newlin(P, S = 1, ID = 0, LR = 0.01)
  if numel(LR) > 1
    LR = maxlinlr(LR, 'bias') / max(numel(ID), 1);
  end
  net = shallownet.sized_by(linearlayer(ID, LR), P, S);
end
