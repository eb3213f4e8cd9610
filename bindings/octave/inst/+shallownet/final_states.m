% Af, from the history that the MEX file gives for a layer graph.
function Af = final_states(p, history, shape)
  if p.numLayerDelays == 0
    Af = merge(shape.timed, cell(p.numLayers, 0), []);
  else
    heights = shallownet.sizes(p.layers);
    shape.steps = p.numLayerDelays;
    Af = shallownet.shaped(history(end - sum(heights) + 1:end, end - shape.steps * shape.count + 1:end), shape, heights);
  end
end
