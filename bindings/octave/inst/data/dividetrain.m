% [trainInd, valInd, testInd] = dividetrain(Q) gives all Q samples to training.
function varargout = dividetrain(varargin)
  [varargout{1:max(nargout, 1)}] = shallownet.divide('dividetrain', @(Q, ~) {1:Q, [], []}, varargin{:});
end
