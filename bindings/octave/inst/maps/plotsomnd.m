% h = plotsomnd(net) draws a map's neurons, darker the further their weights are from their neighbours'.
function varargout = plotsomnd(net)
  varargout(1:nargout) = {shallownet.canvas()};
  near = net.layers{1}.distances <= 1 + 1e-5;
  gaps = sum(dist(net.IW{1}') .* near) ./ max(sum(near) - 1, 1);
  shallownet.draw_map(net, gaps, 'Mean distance to neighbours');
end
