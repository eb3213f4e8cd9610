% Error weights in a shape that broadcasts over the targets T.
function EW = error_weights(EW, T, shape)
  [EW, own] = shallownet.sequence(EW);
  if isempty(EW)
    EW = 1;
  elseif own.steps > 1 && own.count == 1
    EW = repelem(EW, 1, shape.count);
  elseif own.steps == 1 && own.count > 1
    EW = repmat(EW, 1, shape.steps);
  end
  if any(size(EW) ~= 1 & size(EW) ~= size(T))
    error('shallownet:input', 'the error weights are %dx%d, which does not fit targets of %dx%d', size(EW), size(T));
  end
end
