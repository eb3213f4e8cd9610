layer_delays = LAYER_DELAYS;
units = FEATURES + (1:sum(LAYERS));
if nargin < 3 || isempty(Ai)
    Ai = zeros(numel(units), layer_delays * count);
elseif iscell(Ai)
    Ai = cell2mat(Ai);
end
Af = Ai(:, end - layer_delays * count + 1:end);
Y = zeros(sum(OUTPUTS), sum(counts));
for k = 1:count
    % The earlier inputs fill their own delay lines, and the layers' are then set.
    [~, state] = network_by_rows([zeros(size(series, 1), 1), series(:, k:count:delays * count)].');
    state = reshape(state, [], max(delays, layer_delays));
    state(units, end - layer_delays + 1:end) = Af(:, k:count:end);
    [outputs, state(:)] = network_by_rows(series(:, delays * count + k:count:end).', state(:).');
    Y(:, k:count:end) = outputs.';
    Af(:, k:count:end) = state(units, end - layer_delays + 1:end);
end
if timed
    Af = mat2cell(Af, LAYERS, repmat(count, 1, layer_delays));
end
