% [trainInd, valInd, testInd] = divideblock(Q, trainRatio, valRatio, testRatio)
%
% Divides Q samples into three runs, in order. The forms are those of dividerand.
function varargout = divideblock(varargin)
  split = @(Q, values) mat2cell(1:Q, 1, shallownet.shares(Q, values));
  [varargout{1:max(nargout, 1)}] = shallownet.divide('divideblock', split, varargin{:});
end
