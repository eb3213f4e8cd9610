% [X, T] = cancer_dataset()
%
% Nine grades of 699 breast biopsies, in tenths, and a row of targets each for benign and malignant. From
% William Wolberg, University of Wisconsin Hospitals. The 16 grades that are unknown take their row's mean.
function [X, T] = cancer_dataset()
  [X, T] = shallownet.samples('cancer', true);
  X = merge(isnan(X), repmat(shallownet.moments(X), 1, columns(X)), X);
  X /= 10;
end
