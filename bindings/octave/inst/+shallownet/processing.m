% The default parameters of a processing function.
function values = processing(name)
  switch name
    case 'mapminmax'
      values = struct('ymin', -1, 'ymax', 1);
    case 'mapstd'
      values = struct('ymean', 0, 'ystd', 1);
    case 'processpca'
      values = struct('maxfrac', 0);
    case 'removeconstantrows'
      values = struct('max_range', 0);
    case 'removerows'
      values = struct('ind', []);
    case 'fixunknowns'
      values = struct();
    otherwise
      shallownet.lacking('the processing function ''%s''', name);
  end
end
