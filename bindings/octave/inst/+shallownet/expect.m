% Checks that a matrix has as many rows as the network calls for.
function expect(found, wanted, name)
  if found ~= wanted
    error('shallownet:input', '%s has %d rows, but the network takes %d; give a column for each sample', ...
          name, found, wanted);
  end
end
