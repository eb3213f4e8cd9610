% What one_step needs to know of a network, for the engine's chains or its graphs, or [] if it cannot
% serve. P, Pi, Ai and T are the patterns that matched takes.
function form = step_form(p, is_chain)
  form = [];
  lag = p.numInputDelays;
  depth = max(lag, p.numLayerDelays);
  % The patterns grow with the delays, and long ones cost more than the checks that they save.
  if p.numInputs == 0 || depth > 1000 || is_chain && isempty(p.IW{1})
    return
  end
  outputs = p.outputs(p.outputConnect);
  heights = shallownet.sizes(p.inputs);
  [front, keep] = line_of(p.inputs);
  [back, all_kept] = line_of(outputs);
  form = struct('is_chain', is_chain, 'lag', lag, 'recurs', p.numLayerDelays > 0, 'P', pattern(heights, 1), ...
                'Pi', pattern(heights, lag), 'Ai', pattern(shallownet.sizes(p.layers), p.numLayerDelays), ...
                'T', pattern(shallownet.sizes(outputs), 1), 'inputs', {p.inputs}, 'outputs', {outputs}, ...
                'is_static', depth == 0, 'is_linear', ~isempty(front) && ~isempty(back) && ischar(all_kept), ...
                'front', {[{keep}, front]}, 'back', {back});
  if is_chain
    form.taps = lag + 1 - p.inputWeights{1}.delays;
    form.is_static = isscalar(form.taps) && lag == 0;
  else
    form.padding = {zeros(sum(shallownet.each(p.inputs, 'processedSize')), depth - lag), ...
                    zeros(rows(form.Ai.matrix), depth - p.numLayerDelays)};
  end
end

function s = pattern(heights, steps)
  matrix = zeros(sum(heights), steps);
  widths = ones(1, steps);
  s = struct('matrix', matrix, 'cells', {mat2cell(matrix, heights, widths)}, 'size', size(matrix), ...
             'heights', heights, 'widths', widths, 'is_single', steps == 1 && isscalar(heights));
end

% The processing of a lone port as the rows that it keeps and a scaling_line, or {} if it does more.
function [line, keep] = line_of(ports)
  line = {};
  keep = ':';
  if ~isscalar(ports)
    return
  end
  port = ports{1};
  found = port.internal.line;
  if isempty(found)
    active = find(~cellfun(@(each) each.no_change, port.processSettings));
    [names, settings] = deal(port.processFcns(active), port.processSettings(active));
    if ~isempty(names) && strcmp(names{1}, 'removeconstantrows')
      [keep, names, settings] = deal(settings{1}.keep, names(2:end), settings(2:end));
    end
    if isscalar(names) && strcmp(names{1}, 'mapstd')
      found = struct('offset', settings{1}.xmean, 'gain', settings{1}.gain, 'base', settings{1}.ymean);
    else
      found = shallownet.port_line(struct('processFcns', {names}, 'processSettings', {settings}));
    end
  end
  if isstruct(found)
    line = {found.offset, found.gain, found.base};
  end
end
