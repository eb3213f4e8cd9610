% hintonwb(W, b) is hintonw with the biases as the first column.
function hintonwb(W, b, varargin)
  hintonw([b(:), W]);
  xlabel('Bias, then inputs');
end
