% Octave runs this when it installs the package. It writes the files behind `load simplefit_dataset`
% and its kin, which give what the functions of those names give.
function post_install(description)
  addpath(description.dir);
  restore = onCleanup(@() rmpath(description.dir));
  for file = glob(fullfile(description.dir, '*_dataset.m'))'
    [~, name] = fileparts(file{1});
    parts = {'Inputs', 'Targets'}(3 - nargout(name):2);
    data = struct();
    for k = 1:numel(parts)
      data.([strtok(name, '_'), parts{k}]) = __shallownet_sample__(name, k);
    end
    save('-v7', [file{1} 'at'], '-struct', 'data');
  end
end
