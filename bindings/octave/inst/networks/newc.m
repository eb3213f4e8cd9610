% net = newc(PR, count, rate, conscience) is a competlayer for inputs with the ranges or examples PR.
function net = newc(PR, varargin)
  net = configure(competlayer(varargin{:}), 'inputs', PR);
end
