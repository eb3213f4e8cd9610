% X = catelements(X1, X2, ...) joins the rows of matrices, or of sequences step by step.
function X = catelements(X, varargin)
  for next = varargin
    X = shallownet.cellwise(@vertcat, X, next{1});
  end
end
