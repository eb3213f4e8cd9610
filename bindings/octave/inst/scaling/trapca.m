% ptrans = trapca(p, transMat) transforms new samples as prepca did the first.
function ptrans = trapca(p, transMat)
  ptrans = transMat * p;
end
