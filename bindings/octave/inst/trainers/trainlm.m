% net.trainFcn = 'trainlm'
% [W1, b1, ..., epochs, errors] = trainlm(W1, b1, F1, ..., P, T, [show epochs goal min_grad mu mu_inc mu_dec mu_max])
%
% Levenberg-Marquardt, with mu, mu_dec, mu_inc and mu_max. The second form is version 2's; see trainbp.
% trainlm(net, P, T) trains by it, and trainlm('defaultParam') gives its parameters. See train.
function varargout = trainlm(varargin)
  if nargin > 0 && isnumeric(varargin{1})
    varargout = shallownet.train_matrices('trainlm', {'show', 25; 'epochs', 1000; 'goal', 0.02; 'min_grad', 1e-4; 'mu', 0.001
                                                      'mu_inc', 10; 'mu_dec', 0.1; 'mu_max', 1e10}, varargin);
  else
    [varargout{1:2}] = shallownet.train_by('trainlm', varargin{:});
  end
end
