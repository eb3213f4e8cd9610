% The weights of a network's last initialisation, in the fields IW, LW and b; or [] if their shapes
% have changed since.
function start = start(p)
  [start, kept, now] = deal([], p.internal.start, [p.b, p.IW, p.LW]);
  if size_equal(now, kept) && all(cellfun('size_equal', now, kept)(:))
    start = struct('IW', {kept(:, 2:p.numInputs + 1)}, 'LW', {kept(:, p.numInputs + 2:end)}, 'b', {kept(:, 1)});
  end
end
