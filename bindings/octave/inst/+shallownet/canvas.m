% The current figure, cleared, or a new one if that shows a network.
function handle = canvas()
  if strcmp(get(gcf(), 'nextplot'), 'new')
    figure();
  end
  handle = clf();
end
