% [trainInd, valInd, testInd] = dividerand(Q, trainRatio, valRatio, testRatio)
% [trainP, valP, testP, trainInd, valInd, testInd] = dividerand(P, ...)
%
% Divides Q samples at random, by default 0.7, 0.15 and 0.15.
function varargout = dividerand(varargin)
  split = @(Q, values) cellfun(@sort, mat2cell(randperm(Q), 1, shallownet.shares(Q, values)), 'UniformOutput', false);
  [varargout{1:max(nargout, 1)}] = shallownet.divide('dividerand', split, varargin{:});
end
