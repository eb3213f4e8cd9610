% [trainV, valV, testV] = dividevec(P, T, valRatio, testRatio)
%
% Divides samples at random into structs with the fields P, T and indices, as train takes them.
function varargout = dividevec(P, T, valRatio = 0, testRatio = 0)
  [sets{1:3}] = dividerand(columns(P), 1 - valRatio - testRatio, valRatio, testRatio);
  varargout = cellfun(@(set) struct('P', {P(:, set)}, 'T', {T(:, set)}, 'indices', set), sets, 'UniformOutput', false);
end
