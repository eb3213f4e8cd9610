% genFunction(net, file)
%
% Writes a function file, by default neural_function.m, that gives what sim gives and needs no
% package. It takes matrices and cell arrays alike, so options such as 'MatrixOnly' have no effect.
function genFunction(net, file = 'neural_function', varargin)
  if any(strcmpi(file, {'MatrixOnly', 'ShowLinks'}))
    file = 'neural_function';
  end
  [folder, name] = fileparts(tilde_expand(file));
  if ~isvarname(name)
    error('shallownet:input', '''%s'' cannot name a function; use letters, digits and _', name);
  end
  p = shallownet.unwrap(net);
  if p.numInputs == 0
    shallownet.lacking('genFunction for a network with no input');
  end
  request = shallownet.model(p, {}, {});
  request.sizes = struct('INPUTS', shallownet.sizes(p.inputs), 'OUTPUTS', shallownet.sizes(p.outputs(p.outputConnect)), ...
                         'LAYERS', shallownet.sizes(p.layers), 'INPUT_DELAYS', p.numInputDelays, 'LAYER_DELAYS', p.numLayerDelays);
  [request.name, request.file] = deal(name, fullfile(folder, [name '.m']));
  __shallownet__('function', request);
  clear('-f', name);
  rehash();
end
