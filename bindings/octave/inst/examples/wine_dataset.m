% [X, T] = wine_dataset()
%
% 13 chemical measures of 178 Italian wines from three cultivars, by Forina and others.
function [X, T] = wine_dataset()
  [X, T] = shallownet.samples('wine', true);
end
