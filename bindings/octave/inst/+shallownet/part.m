% The fields of a new input, output, layer, weight or bias.
function s = part(kind)
  switch kind
    case {'inputs', 'outputs', 'targets'}
      s = struct('name', '', 'size', 0, 'range', zeros(0, 2), 'processFcns', {{}}, ...
                 'processParams', {{}}, 'processSettings', {{}}, 'processedSize', 0, ...
                 'processedRange', zeros(0, 2), 'exampleInput', [], 'exampleOutput', [], ...
                 'feedbackInput', [], 'feedbackOutput', [], 'feedbackDelay', 0, 'feedbackMode', 'none');
      % A provisional scaling is fitted again to the first data that the network learns from.
      % line is its port_line.
      s.internal = struct('provisional', true, 'mean', [], 'floor', -1, 'line', []);
    case 'layers'
      s = struct('name', 'Layer', 'size', 0, 'dimensions', 0, 'transferFcn', 'purelin', ...
                 'transferParam', [], 'initFcn', 'initwb', 'netInputFcn', 'netsum', ...
                 'netInputParam', [], 'range', zeros(0, 2), 'distanceFcn', '', 'distanceParam', [], ...
                 'distances', [], 'topologyFcn', '', 'positions', []);
      % What the positions and distances were worked out from.
      s.internal = {};
    otherwise
      s = struct('size', 0, 'initFcn', '', 'initSettings', [], 'learn', true, 'learnFcn', '', ...
                 'learnParam', shallownet.parameters('learnFcn', ''));
      if ~strcmp(kind, 'biases')
        [s.delays, s.weightFcn, s.weightParam] = deal(0, 'dotprod', []);
      end
  end
  s.userdata = struct('note', '');
end
