% net = newff(P, T, hidden, {TF1 ... TFN}, BTF, BLF, PF, IPF, OPF, DDF)
% net = newff(PR, [S1 ... SN], {TF1 ... TFN}, BTF, BLF, PF)
%
% A feed-forward network, trained by BTF ('trainlm'), with learning function BLF ('learngdm') and
% performance function PF ('mse').
%
% The first form takes examples and the sizes of the hidden layers. These are tansig and the output
% is purelin; the data is scaled by IPF and OPF, and divided by DDF ('dividerand').
%
% The second takes the inputs' ranges and the size of every layer, the output included. All are
% tansig by default, and the data is neither scaled nor divided.
function net = newff(P, S, varargin)
  if nargin < 2
    error('shallownet:input', 'newff needs inputs and targets, or ranges and sizes');
  end
  are_sizes = isnumeric(S) && isvector(S) && all(S >= 1 & S == fix(S));
  if nargin == 2
    is_old = are_sizes && columns(P) == 2 && isrow(S);
  else
    is_old = are_sizes && ~isnumeric(varargin{1});
    if ~is_old && ~isnumeric(varargin{1})
      varargin = [{[]}, varargin];
    end
  end
  if ~is_old
    net = shallownet.from_examples('Feed-Forward Neural Network', {[], {}, 'trainlm'}, P, S, varargin{:});
    return
  end

  [given, trainFcn, learnFcn, performFcn] = shallownet.with_defaults(varargin, {}, 'trainlm', 'learngdm', 'mse');
  transfers = repmat({'tansig'}, 1, numel(S));
  [transfers{:}] = shallownet.with_defaults(cellstr(given), transfers{:});
  p = shallownet.chained('Feed-Forward Neural Network', S, transfers, 'initnw', learnFcn);
  p = shallownet.put(shallownet.put(p, 'trainFcn', trainFcn), 'performFcn', performFcn);
  net = configure(network(p), 'inputs', P);
end
