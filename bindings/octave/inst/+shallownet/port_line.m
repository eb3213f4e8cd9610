% The whole processing of an input or output as one scaling_line, or [] if it does more than mapminmax.
function line = port_line(port)
  active = find(~cellfun(@(each) each.no_change, port.processSettings));
  line = [];
  if isempty(active)
    line = struct('offset', 0, 'gain', 1, 'base', 0);
  elseif isscalar(active) && strcmp(port.processFcns{active}, 'mapminmax')
    line = shallownet.scaling_line(port.processSettings{active});
  end
end
