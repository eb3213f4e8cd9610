% net = newfit(P, T, hidden, ...)
%
% A network to fit a function, with the arguments of newff's first form.
function net = newfit(P, T, hidden = [], varargin)
  net = shallownet.two_forms('Function Fitting Neural Network', {'purelin', 'trainlm'}, P, T, hidden, varargin{:});
end
