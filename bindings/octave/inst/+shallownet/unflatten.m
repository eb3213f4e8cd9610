% The biases and weights in a vector that is in the order of getwb.
function [b, IW, LW] = unflatten(p, flat)
  parts = [p.b, p.IW, p.LW]';
  counts = cellfun('numel', parts(:));
  pieces = mat2cell(flat(:), counts);
  for k = find(counts)'
    parts{k}(:) = pieces{k};
  end
  b = parts(1, :)';
  IW = parts(2:p.numInputs + 1, :)';
  LW = parts(p.numInputs + 2:end, :)';
end
