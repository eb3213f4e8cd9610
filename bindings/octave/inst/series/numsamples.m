% count = numsamples(X) is the number of columns in each step of a matrix or sequence. See nnsize.
function count = numsamples(X)
  count = nthargout(2, @nnsize, X);
end
