% A = softmax(N) is exp(N) as a share of each column's total.
function A = softmax(varargin)
  A = shallownet.activate('softmax', @shares, [], varargin{:});
end

function A = shares(N)
  A = exp(N - max(N, [], 1));
  A ./= sum(A, 1);
end
