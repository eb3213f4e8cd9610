% h = plotpc(W, b, hOld)
%
% Adds each neuron's boundary W*p + b = 0 to the current axes, and deletes the boundaries hOld.
% A neuron whose weights are zero has none. A plane is drawn as its outline, which hides no sample.
function varargout = plotpc(W, b = 0, old = [])
  [W, b] = deal(shallownet.sequence(W), shallownet.sequence(b));
  if columns(W) > 3
    error('shallownet:input', 'plotpc takes at most 3 inputs, but W has %d columns', columns(W));
  end
  old = old(ishghandle(old));
  delete(old(strcmp(get(old, 'type'), 'line')));
  W(:, end + 1:2) = 0;
  b = b(:) + zeros(rows(W), 1);
  limits = [xlim(); ylim(); zlim()](1:columns(W), :);
  handles = zeros(0, 1);
  for i = find(any(W, 2))'
    places = num2cell(crossings(W(i, :), b(i), limits), 2);
    handles(end + 1, 1) = line(places{:}, 'color', [0.6 0 0.6], 'linewidth', 1.5);
  end
  if ~isempty(handles)
    axis(limits'(:)');
  end
  varargout(1:nargout) = {handles};
end

% Where a boundary meets the edges of the box, in order around their centre.
function points = crossings(w, b, limits)
  corners = combvec(num2cell(limits, 2){:});
  [from, to] = find(triu(squeeze(sum(corners ~= permute(corners, [1 3 2]), 1)) == 1));
  nets = w * corners + b;
  shares = nets(from) ./ (nets(from) - nets(to));
  points = (corners(:, from) + shares .* (corners(:, to) - corners(:, from)))(:, shares >= 0 & shares <= 1);
  if isempty(points)
    points = NaN(numel(w), numel(w));
  elseif numel(w) == 3
    flat = null(w)' * (points - mean(points, 2));
    [~, order] = sort(atan2(flat(2, :), flat(1, :)));
    points = points(:, order([1:end, 1]));
  end
end
