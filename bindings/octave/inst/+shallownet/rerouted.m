% A network's fields, once the loop from layer i to input j is closed or opened. The engine says where
% each weight matrix then comes from, and with what delays. An input that is added must have its place.
function p = rerouted(p, closes, i, j)
  request = struct('closes', closes, 'layer', i, 'input', j, 'delay', double(p.outputs{i}.feedbackDelay));
  sources = [-1:-1:-p.numLayers, 1:p.numInputs];
  before = struct('connect', [p.layerConnect, p.inputConnect], 'weights', {[p.LW, p.IW]}, ...
                  'settings', {[p.layerWeights, p.inputWeights]});
  kept = true(size(sources));
  kept(p.numLayers + j) = ~closes;
  [connect, weights, settings] = deal(false(p.numLayers, nnz(kept)), before.weights(:, kept), before.settings(:, kept));
  [layers, places] = find(before.connect);
  for k = 1:numel(layers)
    [to, own] = deal(layers(k), before.settings{layers(k), places(k)});
    [request.source, request.delays] = deal(sources(places(k)), double(own.delays));
    link = __shallownet__('reroute', request);
    [from, own.delays(:)] = deal(find(sources == link.source), link.delays);
    [connect(to, from), weights{to, from}, settings{to, from}] = deal(true, before.weights{to, places(k)}, own);
  end
  [layers, inputs] = deal(1:p.numLayers, p.numLayers + 1:nnz(kept));
  [p.layerConnect, p.LW, p.layerWeights] = deal(connect(:, layers), weights(:, layers), settings(:, layers));
  [p.inputConnect, p.IW, p.inputWeights] = deal(connect(:, inputs), weights(:, inputs), settings(:, inputs));
  p.numInputs = numel(inputs);
end
