% net = newfit(P, T, hidden, ...)
%
% A network to fit a function, with the arguments of newff's first form.
function net = newfit(P, T, varargin)
  net = shallownet.from_examples('Function Fitting Neural Network', {[], {}, 'trainlm'}, P, T, varargin{:});
end
