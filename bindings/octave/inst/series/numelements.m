% count = numelements(X) is the number of rows in each signal of a matrix or sequence. See nnsize.
function count = numelements(X)
  count = nthargout(1, @nnsize, X);
end
