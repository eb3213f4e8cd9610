% T = solar_dataset()
%
% The monthly sunspot number for 2899 months from January 1749, from the Zurich series that WDC-SILSO of the
% Royal Observatory of Belgium continues. The toolbox's months may be others.
function T = solar_dataset()
  [~, T] = shallownet.samples('solar');
  T = con2seq(T);
end
