% net = feedforwardnet(hidden, trainFcn)
%
% A network of tansig hidden layers (one of 10 by default) and a linear output, trained by trainFcn
% ('trainlm'). It scales and divides its data, and takes its sizes from configure or train.
function net = feedforwardnet(hidden = 10, trainFcn = 'trainlm')
  net = network(shallownet.multilayer('Feed-Forward Neural Network', hidden, {}, trainFcn));
end
