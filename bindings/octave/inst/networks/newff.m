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
function net = newff(varargin)
  net = shallownet.two_forms('Feed-Forward Neural Network', {'purelin', 'trainlm'}, varargin{:});
end
