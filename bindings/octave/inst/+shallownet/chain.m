% The weights that feed each layer of a chain, and their settings.
function [weights, settings] = chain(p)
  below_diagonal = 2:p.numLayers + 1:p.numLayers ^ 2;
  weights = [p.IW(1), p.LW(below_diagonal)];
  settings = [p.inputWeights(1), p.layerWeights(below_diagonal)];
end
