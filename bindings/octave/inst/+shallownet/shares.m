% How many of Q samples train, validate and test.
function counts = shares(Q, values)
  ratios = [values.trainRatio, values.valRatio, values.testRatio];
  if numel(ratios) ~= 3 || ~all(ratios >= 0) || ~any(ratios)
    error('shallownet:input', 'trainRatio, valRatio and testRatio must be 0 or more, and not all 0');
  end
  counts = round(Q * ratios / sum(ratios));
  room = Q - (ratios(1) > 0 && Q > 0);
  counts(2) = min(counts(2), room);
  counts(3) = min(counts(3), room - counts(2));
  counts(1) = Q - sum(counts(2:3));
end
