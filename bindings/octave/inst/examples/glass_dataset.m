% [X, T] = glass_dataset()
%
% The refractive index and eight oxides of 214 pieces of glass, and a row of targets each for windows and
% other glass. From B. German, of the Home Office Forensic Science Service.
function [X, T] = glass_dataset()
  [X, T] = shallownet.samples('glass', true);
end
