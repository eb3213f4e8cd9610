% net = fitnet(hidden, trainFcn)
%
% A network to fit a function, the same as feedforwardnet's.
function net = fitnet(hidden = 10, trainFcn = 'trainlm')
  net = network(shallownet.multilayer('Function Fitting Neural Network', hidden, {}, trainFcn));
end
