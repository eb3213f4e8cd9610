% nntwarn on|off has no effect, since nothing here warns that it is obsolete.
function nntwarn(varargin)
end
