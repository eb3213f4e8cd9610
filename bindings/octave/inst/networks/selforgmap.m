% net = selforgmap(dimensions, steps, radius, topologyFcn, distanceFcn)
%
% A self-organising map, by default [8 8], laid out by 'hextop' and measured by 'linkdist'. It starts
% spread over the inputs' principal axes, and learns by learnsomb for 200 epochs. In the first steps
% (100) of them, a neuron's neighbourhood shrinks from radius (3) to 1.
function net = selforgmap(varargin)
  [dimensions, steps, radius, topologyFcn, distanceFcn] = shallownet.with_defaults(varargin, [8 8], 100, 3, 'hextop', 'linkdist');
  p = shallownet.competitive('Self-Organizing Map', 0, 'learnsomb', 'trainbu');
  p.layers{1} = shallownet.merged(p.layers{1}, struct('dimensions', dimensions, 'topologyFcn', topologyFcn, ...
                                                      'distanceFcn', distanceFcn), 'layers');
  p.inputWeights{1}.learnParam = struct('init_neighborhood', radius, 'steps', steps);
  [p.inputWeights{1}.initFcn, p.trainParam.epochs] = deal('initsompc', 200);
  net = network(shallownet.conform(p));
end
