% The call forms that all division functions share. split takes the number of samples and the
% parameters, and gives three rows of indices. With data in place of the number, its three parts
% come before the indices.
function varargout = divide(name, split, Q, varargin)
  values = shallownet.parameters('divideFcn', name);
  if isscalar(varargin) && isstruct(varargin{1}) && all(isfield(varargin{1}, fieldnames(values))) ...
      && numfields(varargin{1}) == numfields(values)
    values = varargin{1};
  elseif isscalar(varargin) && isstruct(varargin{1})
    values = shallownet.merged(values, varargin{1}, 'divideParam');
  else
    names = fieldnames(values);
    for k = 1:min(numel(varargin), numel(names))
      values.(names{k}) = varargin{k};
    end
  end
  is_count = isnumeric(Q) && isscalar(Q);
  sets = cellfun(@(set) set(:)', split(merge(is_count, Q, columns(Q)), values), 'UniformOutput', false);
  varargout = sets;
  if ~is_count
    varargout = [cellfun(@(set) Q(:, set), sets, 'UniformOutput', false), sets];
  end
end
