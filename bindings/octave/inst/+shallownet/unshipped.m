% Raises the error for a sample set that no package offers under a free licence.
function unshipped(name, source = '')
  cure = sprintf('copy %s.mat from a MATLAB that has the toolbox into the current folder, and load it', name);
  if ~isempty(source)
    cure = sprintf('get them from %s, or %s', source, cure);
  end
  shallownet.lacking('the data of %s; %s', name, cure);
end
