% A chain of layers, as the MEX file takes it, and whether all its weights are finite.
function [described, finite] = layers(p)
  described = [p.IW(1), p.LW(2:p.numLayers + 1:end)];
  finite = true;
  for i = 1:p.numLayers
    neurons = [described{i}, p.b{i}]';
    if ~p.biasConnect(i)
      neurons(end + 1, :) = 0;
    end
    finite &= all(isfinite(neurons(:)));
    described{i} = struct('neurons', neurons, 'transfer', p.layers{i}.transferFcn, 'biased', p.biasConnect(i));
  end
end
