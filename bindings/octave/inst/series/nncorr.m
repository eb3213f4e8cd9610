% C = nncorr(A, B, maxlag, scaling)
%
% C{i, j} correlates element i of the series A with element j of B: the sums of a(t + lag) * b(t), for
% lags from -maxlag to maxlag. Two row vectors are series, and give a row vector. scaling is 'none',
% 'biased' (over the number of steps), 'unbiased' (over the number of products) or 'coeff' (so that a
% series gives 1 with itself at lag 0). NaN counts as 0, and concurrent series are averaged.
function C = nncorr(A, B = A, maxlag = [], scaling = 'none')
  are_rows = ~iscell(A) && ~iscell(B) && isrow(A) && isrow(B);
  [A, B] = deal(cube(A), cube(B));
  steps = columns(A);
  if columns(B) ~= steps || size(A, 3) ~= size(B, 3)
    error('shallownet:input', 'nncorr needs series with the same steps and samples');
  end
  maxlag = merge(isempty(maxlag), steps - 1, maxlag);
  lags = -maxlag:maxlag;
  C = cell(rows(A), rows(B));
  for i = 1:rows(A)
    for j = 1:rows(B)
      [a, b] = deal(A(i, :, :), B(j, :, :));
      sums = zeros(size(lags));
      reached = abs(lags) < steps;
      for k = 1:size(a, 3)
        sums(reached) += conv(a(1, :, k), fliplr(b(1, :, k)))(steps + lags(reached));
      end
      divisors = struct('none', 1, 'biased', steps, 'unbiased', max(steps - abs(lags), 1), ...
                        'coeff', norm(a(:)) * norm(b(:)) / size(a, 3));
      if ~isfield(divisors, scaling)
        error('shallownet:input', 'the scaling must be none, biased, unbiased or coeff');
      end
      C{i, j} = sums / size(a, 3) ./ divisors.(scaling);
    end
  end
  if are_rows
    C = C{1};
  end
end

% Elements by steps by samples.
function X = cube(X)
  [X, shape] = shallownet.sequence(X);
  X(isnan(X)) = 0;
  if shape.timed
    X = permute(reshape(X, rows(X), shape.count, shape.steps), [1 3 2]);
  end
end
