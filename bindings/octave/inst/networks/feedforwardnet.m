% net = feedforwardnet(hidden, trainFcn)
%
% A network of tansig hidden layers (one of 10 by default, none for []) and a linear output, trained by
% trainFcn ('trainlm'). It scales and divides its data, and takes its sizes from configure or train.
% The arguments may also be given by the names 'hiddenSizes' and 'trainFcn'.
function net = feedforwardnet(varargin)
  [hidden, trainFcn] = shallownet.options(varargin, 'hiddenSizes', 10, 'trainFcn', 'trainlm');
  net = network(shallownet.multilayer('Feed-Forward Neural Network', hidden, {}, trainFcn));
end
