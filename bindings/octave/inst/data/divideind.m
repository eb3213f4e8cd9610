% [trainInd, valInd, testInd] = divideind(Q, trainInd, valInd, testInd)
% [trainP, valP, testP] = divideind(P, trainInd, valInd, testInd)
%
% Divides samples by the given indices, leaving out any beyond Q.
function varargout = divideind(varargin)
  [varargout{1:max(nargout, 1)}] = shallownet.divide('divideind', @choose, varargin{:});
end

function sets = choose(Q, values)
  sets = {values.trainInd, values.valInd, values.testInd};
  for k = 1:3
    if islogical(sets{k})
      sets{k} = find(sets{k});
    end
    sets{k} = sets{k}(sets{k} <= Q);
  end
end
