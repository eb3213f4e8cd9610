% A network and the names of its columns, as the MEX file takes them to make a model.
function request = model(p, input_names, target_names)
  count = @(ports) sum(shallownet.sizes(ports));
  targets = named(target_names, 'y', count(p.outputs(p.outputConnect)));
  % A network with no input can only take its own past.
  inputs = named(merge(p.numInputs == 0 && isempty(input_names), targets, input_names), 'x', count(p.inputs));
  request = struct('network', p, 'inputs', {inputs}, 'targets', {targets});
end

function names = named(names, stem, count)
  if isempty(names)
    names = arrayfun(@(k) sprintf('%s%d', stem, k), 1:count, 'UniformOutput', false);
  end
  names = cellstr(names)(:)';
end
