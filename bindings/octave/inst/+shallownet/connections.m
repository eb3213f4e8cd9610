% The settings of each bias and weight matrix that is connected, and the number of its values, in the
% order of getwb.
function [settings, counts] = connections(p)
  connected = [p.biasConnect, p.inputConnect, p.layerConnect]';
  settings = [p.biases, p.inputWeights, p.layerWeights]'(connected)(:)';
  counts = cellfun('numel', [p.b, p.IW, p.LW]'(connected))(:)';
end
