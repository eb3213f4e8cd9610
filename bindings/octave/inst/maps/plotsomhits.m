% h = plotsomhits(net, X) draws a map's neurons, each with the number of the samples X that it wins.
function varargout = plotsomhits(net, X)
  varargout(1:nargout) = {shallownet.canvas()};
  hits = sum(shallownet.sequence(sim(net, X)) == 1, 2)';
  positions = shallownet.draw_map(net, hits, 'Hits');
  text(positions(1, :), positions(2, :), strtrim(cellstr(num2str(hits'))), 'horizontalalignment', 'center');
end
