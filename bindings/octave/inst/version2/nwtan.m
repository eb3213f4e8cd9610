% [W, b] = nwtan(S, R) is Nguyen and Widrow's start for S tansig neurons with R inputs from -1 to 1.
function [W, b] = nwtan(S, R)
  [W, b] = initff(merge(isscalar(R), repmat([-1 1], R(1) * isscalar(R), 1), R), S, 'tansig');
end
