% Clears the figure, and calls draw with each group of targets, outputs and a name in a panel of its own.
function handle = panels(draw, given)
  table = shallownet.groups(given, 2);
  handle = shallownet.canvas();
  across = ceil(sqrt(rows(table)));
  for k = 1:rows(table)
    if rows(table) > 1
      subplot(ceil(rows(table) / across), across, k);
    end
    draw(table{k, :});
  end
end
