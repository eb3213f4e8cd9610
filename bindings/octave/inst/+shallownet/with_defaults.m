% Each of the defaults, unless the arguments have something in its place.
function varargout = with_defaults(given, varargin)
  varargout = varargin;
  places = find(~cellfun('isempty', given(1:min(end, numel(varargin)))));
  varargout(places) = given(places);
end
