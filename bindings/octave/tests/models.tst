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
%!           configure(timedelaynet([0 2], 3), X, T), con2seq(X)
%!           configure(setfield(cascadeforwardnet([3 2]), 'inputs', standard.inputs), X, T), X
%!           newcf(gaps, T, 3, {'elliotsig', 'tansig'}), gaps
%!           newrb(X, T, 0, 1, 6, Inf), X
%!           newgrnn(X(:, 1:9), T(:, 1:9), 0.05), X
%!           configure(layrecnet(1:2, 3), X, T), con2seq(X)
%!           configure(distdelaynet({0:1, [0 2]}, 3), X + rand(3, 40), T(1, :)), con2seq(X)
%!           closeloop(configure(narxnet([0 3], 1:2, 3), {X; T(1, :)}, T(1, :))), con2seq(X)
%!           configure(narxnet(1, 1:2, 3), {X(1:2, :); X(3, :)}, X(3, :)), con2seq({X(1:2, :); X(3, :)})}';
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
%!   predict(cell2mat([{}, each{2}]));
%!   expected = cell2mat([{}, sim(each{:})])';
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

%!test # networks that choose a class keep their kind, and name the class that sim gives
%! guard = scratch();
%! rng(1);
%! [X, rows] = deal(randn(3, 30), 2 * randn(3, 50));
%! for names = {{'no', 'yes'}, {'red', 'green', 'blue'}}
%!   T = ind2vec(1 + mod(1:30, numel(names{1})));
%!   for each = {newpnn(X, T, 0.2), 'radial'; train(setfield(lvqnet(7), 'trainParam', 'epochs', 5), X, T), 'prototypes'
%!               train(competlayer(numel(names{1})), X), 'prototypes'}'
%!     savemodel(each{1}, 'net.model.json', {'a', 'b', 'c'}, names{1});
%!     assert(any(strfind(fileread('net.model.json'), ['"' each{2} '"'])));
%!     predict(rows);
%!     assert(regexp(fileread('found.csv'), '(?<=\n)[a-z]+', 'match'), names{1}(vec2ind(sim(each{1}, rows))));
%!     genFunction(each{1}, 'made');
%!     assert(made(rows), sim(each{1}, rows));
%!   end
%! end
%! clear guard

%!test # a function file takes and gives the delay states of sequences side by side
%! guard = scratch();
%! rng(1);
%! [X, T] = deal(nndata(2, 3, 9), nndata(1, 3, 9));
%! standard = layrecnet([1 3], 4);
%! standard.inputs{1}.processFcns = {'mapstd'};
%! standard.inputWeights{1}.delays = 0:1;
%! for net = {closeloop(configure(narxnet(1:3, 1:2, 4), [X; T], T)), configure(standard, X, T)}
%!   [~, Xi, Ai] = sim(net{1}, X(1:4));
%!   genFunction(net{1}, 'made');
%!   assert(nthargout(1:3, @made, X(5:9), Xi, Ai), nthargout(1:3, @sim, net{1}, X(5:9), Xi, Ai), 1e-9);
%! end
%! clear guard
