function [y, state] = in_order(network, features, state, outputs)
% Runs the rows one after another, each from the state that the last one left.
y = zeros(size(features, 1), outputs);
state = reshape(state, 1, []);
for row = 1:size(features, 1)
    [y(row, :), state] = network(features(row, :), state);
end
end
