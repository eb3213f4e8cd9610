% S = con2seq(X, TS) turns the columns of X into a sequence of TS steps, by default one for each.
function S = con2seq(X, TS = [])
  if iscell(X)
    S = vertcat(cellfun(@(each) con2seq(each, TS), X(:), 'UniformOutput', false){:});
  elseif isempty(TS)
    S = num2cell(X, 1);
  else
    S = mat2cell(X, rows(X), repmat(columns(X) / TS, 1, TS));
  end
end
