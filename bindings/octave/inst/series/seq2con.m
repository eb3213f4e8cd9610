% C = seq2con(S) has one cell for each row of the sequence S, with its steps side by side.
function C = seq2con(S)
  if ~iscell(S)
    S = {S};
  end
  C = arrayfun(@(i) [S{i, :}], (1:rows(S))', 'UniformOutput', false);
end
