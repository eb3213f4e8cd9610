% net = newnarxsp(P, T, inputDelays, feedbackDelays, hidden, ...)
% net = newnarxsp({PR, TR}, inputDelays, feedbackDelays, [S1 ... SN], ...)
%
% An open narxnet with newff's arguments, whose second input is the target series. PR and TR are the
% ranges of the inputs and targets. sp2narx closes its loop.
function net = newnarxsp(varargin)
  if nargin < 4
    error('shallownet:input', 'the network needs examples or ranges, two lists of delays, and sizes');
  end
  has_examples = iscell(varargin{2}) || nargin > 4 && isnumeric(varargin{5});
  delays = varargin(has_examples + (2:3));
  varargin(has_examples + (2:3)) = [];
  ranges = {};
  if has_examples
    varargin(end + 1:3) = {[]};
  else
    ranges = [{}, varargin{1}];
    varargin{1} = ranges{1};
  end
  p = shallownet.unwrap(newff(varargin{:}));
  if numel(ranges) > 1
    p.outputs{end} = shallownet.fit(p.outputs{end}, ranges{2});
  elseif ~has_examples
    p.outputs{end} = shallownet.fit(p.outputs{end}, repmat([-1 1], p.layers{end}.size, 1));
  end
  p.inputWeights{1} = shallownet.put(p.inputWeights{1}, 'delays', delays{1});
  [p.numInputs, p.inputConnect(1, 2), p.inputWeights(:, 2)] = deal(2, true, p.inputWeights);
  net = init(shallownet.autoregressive(network(shallownet.conform(p)), 'NARX Neural Network', delays{2}, 'open', p.trainFcn));
end
