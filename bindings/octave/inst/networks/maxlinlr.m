% lr = maxlinlr(P)
% lr = maxlinlr(P, 'bias')
%
% The greatest rate at which a linear layer trains on P without overshooting.
function lr = maxlinlr(P, ~)
  lr = __shallownet__('max_rate', struct('inputs', shallownet.sequence(P), 'bias', nargin > 1));
end
