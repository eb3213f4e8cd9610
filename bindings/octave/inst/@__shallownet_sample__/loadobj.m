% load calls this for each variable of a sample set's file, and keeps the numbers that it gives. So
% loading a set warns as calling its function does, once.
function values = loadobj(sample)
  if sample.place > 1
    warning('off', 'shallownet:stand-in', 'local');
  end
  values = nthargout(sample.place, sample.name);
end
