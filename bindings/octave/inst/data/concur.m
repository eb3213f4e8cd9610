% B = concur(b, Q) is Q copies of the column b.
function B = concur(b, Q)
  B = repmat(b, 1, Q);
end
