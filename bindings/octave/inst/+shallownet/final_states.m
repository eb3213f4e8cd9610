% Af, from the history that the MEX file gives for a layer graph.
function Af = final_states(p, history, shape, heights = shallownet.sizes(p.layers))
  if p.numLayerDelays == 0
    Af = merge(shape.timed, cell(p.numLayers, 0), []);
  else
    shape.steps = p.numLayerDelays;
    Af = shallownet.shaped(history(end - sum(heights) + 1:end, end - shape.steps * shape.count + 1:end), shape, heights);
  end
end
