function x = split_columns(inputs, names)
% One column for each name, from a struct or table by name, or from an array by place.
x = cell(size(names));
if isstruct(inputs) || isa(inputs, 'table')
    for k = 1:numel(names)
        if isstruct(inputs) && ~isfield(inputs, names{k})
            error('shallownet:inputs', 'there is no input "%s"; add that field', names{k});
        elseif isstruct(inputs) && ~isscalar(inputs)
            x{k} = {inputs.(names{k})};
        else
            x{k} = inputs.(names{k});
        end
        if ischar(x{k})
            x{k} = cellstr(x{k});
        end
        x{k} = x{k}(:);
        if numel(x{k}) ~= numel(x{1})
            error('shallownet:inputs', '"%s" and "%s" differ in length; give each every row', ...
                names{1}, names{k});
        end
    end
    return
end
if ischar(inputs)
    inputs = cellstr(inputs);
end
if isscalar(names) && isvector(inputs)
    inputs = inputs(:);
end
if ~ismatrix(inputs) || size(inputs, 2) ~= numel(names)
    error('shallownet:inputs', 'there are %d columns; give a row of %d for each case', ...
        size(inputs, 2), numel(names));
end
for k = 1:numel(names)
    x{k} = inputs(:, k);
end
end

function x = as_numbers(x, name)
% A column of doubles, with NaN for a gap.
if iscell(x)
    x(cellfun('isempty', x)) = {NaN};
    if all(cellfun(@(one) isscalar(one) && (isnumeric(one) || islogical(one)), x))
        x = cellfun(@double, x);
    end
end
if ~isnumeric(x) && ~islogical(x)
    error('shallownet:inputs', '"%s" holds something other than numbers; convert it', name);
end
x = double(x);
end
