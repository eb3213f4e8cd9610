% h = plotsomnc(net) draws a map's neurons, and joins the neighbours.
function varargout = plotsomnc(net)
  varargout(1:nargout) = {shallownet.canvas()};
  positions = shallownet.draw_map(net, zeros(1, net.layers{1}.size), 'Neighbour connections');
  [from, to] = find(triu(dist(positions) <= 1 + 1e-5, 1));
  ends = @(k) vec([positions(k, from); positions(k, to); NaN(size(from'))]);
  line(ends(1), ends(2), 'color', 'r');
end
