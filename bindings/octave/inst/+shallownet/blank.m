% The fields of a new network, with the arguments of network.
function p = blank(varargin)
  p = struct('name', 'Custom Neural Network', 'userdata', struct('note', ''), 'sampleTime', 1);
  p.efficiency = struct('cacheDelayedInputs', true, 'flattenTime', true, 'memoryReduction', 1);
  for name = {'numInputs', 'numLayers', 'numOutputs', 'numTargets', 'numInputDelays', ...
              'numLayerDelays', 'numFeedbackDelays', 'numWeightElements'}
    p.(name{1}) = 0;
  end
  for name = {'biasConnect', 'inputConnect', 'layerConnect', 'outputConnect', 'targetConnect'}
    p.(name{1}) = false(0, 0);
  end
  for name = {'inputs', 'layers', 'outputs', 'targets', 'biases', 'inputWeights', 'layerWeights', ...
              'plotFcns', 'plotParams', 'IW', 'LW', 'b'}
    p.(name{1}) = {};
  end
  [p.adaptFcn, p.adaptParam] = deal('adaptwb', struct('passes', 1));
  [p.derivFcn, p.gradientFcn, p.gradientParam] = deal('defaultderiv', '', []);
  [p.initFcn, p.initParam, p.divideMode] = deal('initlay', [], 'sample');
  p = shallownet.put(p, 'divideFcn', '');
  p = shallownet.put(p, 'performFcn', 'mse');
  p = shallownet.put(p, 'trainFcn', '');
  % chosen names the training parameters that the script has set itself, and start has the weights
  % that revert goes back to.
  p.internal = struct('chosen', struct('trainfcn', true), 'rows', 0, 'is_chain', false, 'start', []);

  names = {'numInputs', 'numLayers', 'biasConnect', 'inputConnect', 'layerConnect', ...
           'outputConnect', 'targetConnect'};
  for k = 1:min(nargin, numel(names))
    p.(names{k}) = varargin{k};
  end
  p = shallownet.conform(p);
end
