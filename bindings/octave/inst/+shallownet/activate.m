% The call forms that all transfer functions share: (N), the old (N, b), which adds biases,
% ('dn', N) for the slope, ('deriv') for the name of its function, and name.apply(N). output takes N, and
% slope takes N and the output.
function A = activate(name, output, slope, N, varargin)
  if nargin < 4
    A = struct('apply', @(N, varargin) feval(name, N));
  elseif ischar(N)
    if any(strcmp(N, {'dn', 'da_dn'})) && ~isempty(slope)
      A = slope(varargin{1}, output(varargin{1}));
    elseif any(strcmp(N, {'output', 'active'}))
      A = shallownet.transfer(name, N);
    elseif strcmp(N, 'deriv')
      A = merge(strcmp(name, 'hardlims'), 'dhardlms', ['d' name]);
      A = merge(exist(A, 'file') > 0, A, '');
    else
      shallownet.lacking('the form %s(''%s'', ...)', name, N);
    end
  elseif iscell(N)
    A = cellfun(output, N, 'UniformOutput', false);
  else
    N = full(double(N));
    if ~isempty(varargin) && isnumeric(varargin{1}) && ~isempty(varargin{1})
      N += varargin{1};
    end
    A = output(N);
    A(isnan(N)) = NaN;
  end
end
