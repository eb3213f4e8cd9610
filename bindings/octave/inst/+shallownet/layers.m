% A chain of layers, as the MEX file takes it, and whether all its weights are finite. An earlier
% description of the same layers saves time.
function [described, finite] = layers(p, described)
  weights = [p.IW(1), p.LW(2:p.numLayers + 1:end)];
  if nargin < 2
    for i = p.numLayers:-1:1
      described{i} = struct('neurons', [], 'transfer', p.layers{i}.transferFcn, 'biased', p.biasConnect(i));
    end
  end
  total = 0;
  for i = 1:p.numLayers
    neurons = [weights{i}, p.b{i}]';
    if ~p.biasConnect(i)
      neurons(end + 1, :) = 0;
    end
    described{i}.neurons = neurons;
    % Zero times a number is zero only if the number is finite.
    total += sum(0 * neurons(:));
  end
  finite = total == 0;
end
