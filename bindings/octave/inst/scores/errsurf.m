% ES = errsurf(P, T, wv, bv, TF)
%
% The sum of squared errors of one neuron with one input, for each weight in wv (columns) and each
% bias in bv (rows). See plotes.
function ES = errsurf(P, T, wv, bv, TF = 'purelin')
  ES = zeros(numel(bv), numel(wv));
  for k = 1:numel(wv)
    ES(:, k) = sumsq(T(:)' - feval(TF, wv(k) * P(:)' + bv(:)), 2);
  end
end
