% [X, T] = abalone_dataset()
%
% The sex (1 male, 2 female, 3 infant) and seven sizes and weights of 4177 abalone, and their shells' rings.
% From Nash, Sellers, Talbot, Cawthorn and Ford (1994).
function [X, T] = abalone_dataset()
  [X, T] = shallownet.samples('abalone');
end
