% Usage: octave-cli run_all.m TARBALL FOLDER
% Installs the package under FOLDER, and runs every .tst file beside this one.
[tarball, folder] = argv(){:};
mkdir(folder);
pkg('prefix', folder, folder);
pkg('local_list', fullfile(folder, 'packages'));
pkg('install', '-local', tarball);
pkg('load', 'shallownet');

warning('off', 'Octave:gnuplot-graphics');
set(0, 'defaultfigurevisible', 'off');
failed = 0;
setenv('SHALLOWNET_TESTS', fileparts(mfilename('fullpath')));
for file = glob(fullfile(getenv('SHALLOWNET_TESTS'), '*.tst'))'
  [passed, total, ~, ~, ~, skipped] = test(file{1}, 'quiet', stdout);
  printf('%s: %d of %d, and %d skipped\n', nthargout(2, @fileparts, file{1}), passed, total, skipped);
  failed += total - passed + (total + skipped == 0);
end
exit(failed > 0);
