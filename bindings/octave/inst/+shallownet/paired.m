% Targets and outputs as matrices of one size.
function [T, Y] = paired(T, Y)
  [T, Y] = deal(shallownet.sequence(T), shallownet.sequence(Y));
  if ~size_equal(T, Y)
    error('shallownet:input', 'the targets are %dx%d, but the outputs are %dx%d', size(T), size(Y));
  end
end
