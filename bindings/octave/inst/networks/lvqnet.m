% net = lvqnet(hidden, rate, learnFcn)
%
% A classifier by learning vector quantisation. Its hidden (20) competing neurons are shared among the
% classes as the samples are, and learn by 'learnlv1' or 'learnlv2' at the rate (0.01).
function net = lvqnet(varargin)
  [hidden, rate, learnFcn] = shallownet.with_defaults(varargin, 20, 0.01, 'learnlv1');
  p = shallownet.competitive('Learning Vector Quantization Neural Network', [hidden, 0], learnFcn, 'trainr');
  [p.inputWeights{1}.learnParam.lr, p.layerWeights{2, 1}.initFcn] = deal(rate, 'initlvq');
  net = network(p);
end
