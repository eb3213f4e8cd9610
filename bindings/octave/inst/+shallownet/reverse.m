% Undoes an input's or output's processing.
function Y = reverse(port, Y)
  for k = numel(port.processSettings):-1:1
    if ~port.processSettings{k}.no_change
      Y = feval(port.processFcns{k}, 'reverse', Y, port.processSettings{k});
    end
  end
end
