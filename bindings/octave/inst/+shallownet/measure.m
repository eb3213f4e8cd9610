% What a performance function does: the engine's loss, the power of the errors, and whether it sums.
function facts = measure(name)
  switch name
    case {'mae', 'sae'}
      facts = struct('loss', 'absolute', 'power', 1);
    case 'crossentropy'
      facts = struct('loss', 'crossentropy', 'power', 0);
    otherwise
      facts = struct('loss', 'squared', 'power', 2);
  end
  facts.sums = any(strcmp(name, {'sse', 'sae'}));
end
