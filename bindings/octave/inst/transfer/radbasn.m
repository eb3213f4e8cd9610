% A = radbasn(N) is radbas(N) as a share of each column's total.
function A = radbasn(varargin)
  A = shallownet.activate('radbasn', @(N) softmax(-N .^ 2), [], varargin{:});
end
