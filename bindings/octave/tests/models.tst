% Networks outside Octave's package: as function files, and as models for the command in $SHALLOWNET.

%!function cases = networks()
%!  rng(2);
%!  X = [100 + rand(1, 40); 3 * ones(1, 40); randn(1, 40)];
%!  T = [X(1, :) .* X(3, :); 5 * ones(1, 40)];
%!  gaps = X;
%!  gaps(3, 1:4) = NaN;
%!  standard = fitnet([3 2]);
%!  standard.inputs{1}.processFcns = {'mapstd', 'processpca'};
%!  cases = {configure(standard, X, T), X
%!           newff(gaps, T, 3, {'logsig', 'tansig'}), gaps
%!           train(newp(minmax(X), 1), X, X(3, :) > 0), X
%!           configure(timedelaynet([0 2], 3), X, T), con2seq(X)}';
%!endfunction

%!function leave(folder, home)
%!  cd(home);
%!  confirm_recursive_rmdir(false, 'local');
%!  rmdir(folder, 's');
%!endfunction

%!function guard = scratch()
%!  [folder, home] = deal(tempname(), pwd());
%!  mkdir(folder);
%!  cd(folder);
%!  guard = onCleanup(@() leave(folder, home));
%!endfunction

%!function predict(X)
%!  file = fopen('rows.csv', 'w');
%!  fprintf(file, 'a,b,c\n%s', strrep(sprintf('%.17g,%.17g,%.17g\n', X), 'NaN', ''));
%!  fclose(file);
%!  assert(system('"$SHALLOWNET" predict net.model.json rows.csv --out found.csv 2>/dev/null'), 0);
%!endfunction

%!test
%! guard = scratch();
%! for each = networks()
%!   genFunction(each{1}, 'made', 'MatrixOnly', 'yes');
%!   assert(made(each{2}), sim(each{:}), 1e-9);
%! end
%! clear guard

%!test
%! guard = scratch();
%! for each = networks()
%!   savemodel(each{1}, 'net.model.json', {'a', 'b', 'c'});
%!   predict([[{}, each{2}]{:}]);
%!   expected = [[{}, sim(each{:})]{:}]';
%!   assert(dlmread('found.csv', ',', 1, 0)(:, 1:columns(expected)), expected, 1e-6);
%! end
%! clear guard

%!test # a patternnet's model names its classes
%! guard = scratch();
%! X = rand(3, 20);
%! for names = {{'no', 'yes'}, {'red', 'green', 'blue'}}
%!   net = configure(patternnet(3), X, eye(numel(names{1}), 20));
%!   savemodel(net, 'net.model.json', {'a', 'b', 'c'}, names{1});
%!   predict(X);
%!   assert(regexp(fileread('found.csv'), '(?<=\n)[a-z]+', 'match'), names{1}(vec2ind(net(X))));
%! end
%! clear guard
