% h = plotsomtop(net) draws the layout of a map's neurons.
function varargout = plotsomtop(net)
  varargout(1:nargout) = {shallownet.canvas()};
  shallownet.draw_map(net, zeros(1, net.layers{1}.size), 'Topology');
end
