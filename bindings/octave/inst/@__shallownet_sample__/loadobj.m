% load calls this for each variable of a sample set's file, and keeps the numbers that it gives. So
% loading a set warns or fails as calling its function does, once.
function values = loadobj(sample)
  if sample.place > 1
    warning('off', 'shallownet:stand-in', 'local');
  end
  try
    values = nthargout(sample.place, sample.name);
  catch failure
    % load puts an error of its own in place of this one.
    warning('shallownet:lacking', "%s\n", failure.message);
    rethrow(failure);
  end
end
