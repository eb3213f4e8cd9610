% count = numtimesteps(X) is the number of steps of a matrix or sequence. See nnsize.
function count = numtimesteps(X)
  count = nthargout(3, @nnsize, X);
end
