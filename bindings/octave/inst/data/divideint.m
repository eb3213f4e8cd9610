% [trainInd, valInd, testInd] = divideint(Q, trainRatio, valRatio, testRatio)
%
% Divides Q samples so that each set is spread evenly among them. The forms are those of dividerand.
function varargout = divideint(varargin)
  [varargout{1:max(nargout, 1)}] = shallownet.divide('divideint', @interleave, varargin{:});
end

function sets = interleave(Q, values)
  counts = shallownet.shares(Q, values);
  places = arrayfun(@(count) ((1:count) - 0.5) / count, counts, 'UniformOutput', false);
  [~, order] = sort([places{:}]);
  ranks(order) = 1:Q;
  sets = mat2cell(ranks, 1, counts);
end
