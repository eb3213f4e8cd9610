function places = as_places(x, name, known, numbers)
% The place of each category among the known ones: 0 if it is unknown, and NaN for a gap.
if isobject(x)
    gaps = ismissing(x);
    x = cellstr(x);
    x(gaps) = {''};
elseif ~iscell(x)
    x = num2cell(x);
end
places = NaN(size(x));
for k = 1:numel(x)
    if isobject(x{k})
        x{k} = char(x{k});
    end
    if ischar(x{k}) && ~isempty(x{k})
        found = find(strcmp(x{k}, known));
        if isempty(found)
            found = find(strcmpi(strtrim(x{k}), strtrim(known)));
        end
    elseif isempty(x{k}) || isnan(x{k})
        continue
    else
        found = find(x{k} == numbers);
    end
    places(k) = sum(found) * isscalar(found);
end
if any(places == 0)
    warning('shallownet:unknown', 'row %d: "%s" has a category that was not seen in training', ...
        find(places == 0, 1), name);
end
end

function marks = indicators(places, wanted)
marks = double(places == wanted);
marks(~(places > 0), :) = NaN;
end
