% Inputs and targets as matrices with a column for each sample.
function [P, T] = samples(P, T)
  [P, T] = deal(shallownet.sequence(P), shallownet.sequence(T));
  if columns(P) ~= columns(T) || isempty(P) || isempty(T)
    error('shallownet:input', 'there are %d input columns but %d target columns; give a column for each sample', ...
          columns(P), columns(T));
  end
end
