% count = numsignals(X) is the number of signals of a matrix or sequence. See nnsize.
function count = numsignals(X)
  count = nthargout(4, @nnsize, X);
end
