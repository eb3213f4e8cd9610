% Arguments that come in groups of width data and an optional name, as a row for each group.
function table = groups(given, width)
  table = cell(0, width + 1);
  while ~isempty(given)
    named = numel(given) > width && ischar(given{width + 1});
    if numel(given) < width || any(cellfun('ischar', given(1:width)))
      error('shallownet:input', 'expected %d matrices and then, if you like, a name', width);
    end
    table(end + 1, :) = [given(1:width), merge(named, given(min(end, width + 1)), {''})];
    given(1:width + named) = [];
  end
end
