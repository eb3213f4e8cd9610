% D = deltalin(A, E)
% D = deltalin(A, D2, W2)
%
% Version 2's deltas of a purelin layer with the outputs A, from its errors E, or from the next
% layer's deltas and weights. See learnbp.
function D = deltalin(~, D, W = 1)
  D = W' * D;
end
