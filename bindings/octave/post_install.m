% Octave runs this when it installs the package. It writes the files behind `load simplefit_dataset`
% and its kin, which hold what the functions of those names give.
function post_install(description)
  addpath(description.dir);
  restore = onCleanup(@() rmpath(description.dir));
  warning('off', 'shallownet:stand-in', 'local');
  for file = glob(fullfile(description.dir, 'simple*_dataset.m'))'
    [~, name] = fileparts(file{1});
    [parts, stem] = deal({'Inputs', 'Targets'}(3 - nargout(name):2), strtok(name, '_'));
    values = nthargout(1:numel(parts), name);
    data = cell2struct(merge(isscalar(parts), {values}, values), strcat(stem, parts), 2);
    save('-v7', [file{1} 'at'], '-struct', 'data');
  end
end
