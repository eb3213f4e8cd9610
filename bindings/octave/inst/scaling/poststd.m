% [p, t] = poststd(pn, meanp, stdp, tn, meant, stdt) undoes prestd; the last three are optional.
function varargout = poststd(varargin)
  for k = 1:nargin / 3
    [scaled, centre, deviation] = varargin{3 * k - (2:-1:0)};
    varargout{k} = scaled .* (deviation + (deviation == 0)) + centre;
  end
end
