% Networks in the layout in which MATLAB saves them. The tests on MATLAB's own files are in records.tst.

%!function s = scaling(xmin, xmax)
%!  s = struct('name', 'mapminmax', 'xrows', numel(xmin), 'xmax', xmax, 'xmin', xmin, 'yrows', numel(xmin), 'ymax', 1, 'ymin', -1);
%!endfunction

%!function s = port(range, varargin)
%!  s = struct('size', rows(range), 'range', range, 'processFcns', {{'mapminmax'}}, 'processParams', {{struct('ymin', -1, 'ymax', 1)}}, ...
%!             'processSettings', {{scaling(range(:, 1), range(:, 2))}}, varargin{:});
%!endfunction

%!function s = layer(units, transfer)
%!  s = struct('dimensions', units, 'size', units, 'initFcn', 'initnw', 'netInputFcn', 'netsum', 'transferFcn', transfer);
%!endfunction

%!function s = weights(delays)
%!  s = struct('delays', delays, 'initFcn', '', 'learn', 1, 'learnFcn', 'learngdm', 'learnParam', struct('lr', 0.02, 'mc', 0.9), ...
%!             'weightFcn', 'dotprod');
%!endfunction

%!function s = fitting()
%!  s = struct('version', '8', 'name', 'Fitting', 'biasConnect', [1; 1], 'inputConnect', [1; 0], 'layerConnect', [0 0; 1 0], ...
%!             'outputConnect', [0 1], 'trainFcn', 'trainlm', 'trainParam', struct('epochs', 7, 'mu', 0.5), 'performFcn', 'mse', ...
%!             'divideFcn', '', 'initFcn', 'initlay');
%!  [s.inputs, s.outputs, s.layers] = deal({port([0 10; 4 8])}, {[], port([100 300])}, {layer(2, 'tansig'); layer(1, 'purelin')});
%!  [s.inputWeights, s.layerWeights] = deal({weights(0); []}, {[], []; weights(0), []});
%!  s.biases = repmat({rmfield(weights(0), {'delays', 'weightFcn'})}, 2, 1);
%!  [s.IW, s.LW, s.b] = deal({[1 2; -3 0.5]; []}, {[], []; [0.7 -0.2], []}, {[0.1; -0.4]; 0.3});
%!  s.revert = struct('IW', {{[1 0; 0 1]; []}}, 'LW', {{[], []; [1 1], []}}, 'b', {{[0; 0]; 0}});
%!endfunction

%!function Y = by_hand(X)
%!  Y = 200 + 100 * ([0.7 -0.2] * tanh([1 2; -3 0.5] * [X(1, :) / 5 - 1; X(2, :) / 2 - 3] + [0.1; -0.4]) + 0.3);
%!endfunction

%!function [loaded, said] = saved(net, X)
%!  % An object is a struct of class 3, with its class's name after its own. Its size grows by those 16 bytes.
%!  [file, table] = deal([tempname() '.mat'], [tempname() '.csv']);
%!  guard = onCleanup(@() cellfun(@unlink, {file, table}));
%!  other = 5;
%!  save('-v6', file, 'net', 'other');
%!  bytes = fread(handle = fopen(file, 'r+'), Inf, '*uint8')';
%!  [bytes(133:136), bytes(145)] = deal(typecast(typecast(bytes(133:136), 'uint32') + 16, 'uint8'), 3);
%!  frewind(handle);
%!  fwrite(handle, [bytes(1:176), typecast(uint32([1 7]), 'uint8'), uint8('network'), 0, bytes(177:end)]);
%!  fclose(handle);
%!  loaded = load(file);
%!  dlmwrite(table, X', 'precision', 17);
%!  [~, said] = system(sprintf('"$SHALLOWNET" predict %s %s 2>&1', file, table));
%!endfunction

%!function agree(net, X, expected)
%!  [loaded, said] = saved(net, X);
%!  assert(loaded.net(X), expected, 1e-9);
%!  found = regexp(said, '^[-0-9.e,]+(?=,)', 'match', 'lineanchors');
%!  assert(str2num(strjoin(found, ';'))', expected, 1e-9);
%!endfunction

%!function s = as_matlab_has(net)
%!  % Its fields, with nothing of the package's own, and with nothing where there is no connection.
%!  s = rmfield(setfield(struct(net).p, 'revert', net.revert), {'internal', 'targets', 'targetConnect'});
%!  for name = {'inputs', 'layers', 'outputs'}
%!    s.(name{1}) = cellfun(@(each) rmfield(each, 'internal'), s.(name{1}), 'UniformOutput', false);
%!  end
%!  [s.outputs(~s.outputConnect), s.biases(~s.biasConnect)] = deal({[]});
%!  [s.inputWeights(~s.inputConnect), s.layerWeights(~s.layerConnect)] = deal({[]});
%!endfunction

%!shared X
%! X = [0 3 7 10 2; 4 5 8 6 7];

%!test agree(fitting(), X, by_hand(X));

%!test # it goes on as any other network
%! net = saved(fitting(), X).net;
%! assert({net.IW{1}, net.trainParam.epochs, net.trainParam.mu_inc, net.biases{2}.learnParam.lr}, {[1 2; -3 0.5], 7, 10, 0.02});
%! assert({net.revert.LW{2, 1}, revert(net).IW{1}}, {[1 1], eye(2)});
%! T = [120 150 290 200 210];
%! [net, tr] = train(net, X, T);
%! assert(tr.perf(1), meansq(T - by_hand(X)), 1e-9);
%! assert(tr.perf(end) < tr.perf(1) / 10);
%! assert(net.outputs{2}.range, [100 300]);

%!test # before 2007 there was no processing
%! net = rmfield(fitting(), {'version', 'name', 'divideFcn', 'revert'});
%! [net.inputs, net.outputs] = deal({struct('range', [0 10; 4 8], 'size', 2)}, {[], struct('size', 1)});
%! agree(net, X, [0.7 -0.2] * tanh([1 2; -3 0.5] * X + [0.1; -0.4]) + 0.3);

%!test # in 2008 every step was listed, and none said whether it changed anything
%! net = fitting();
%! net.inputs = {port([0 10; 9 9; 4 8])};
%! net.inputs{1}.processFcns = {'fixunknowns', 'removeconstantrows', 'mapminmax'};
%! net.inputs{1}.processParams = {{}, {}, {-1, 1}};
%! net.inputs{1}.processSettings = {struct('xrows', 3, 'yrows', 3, 'unknown', [], 'known', 1:3, 'shift', [0 0 0], 'xmeans', [5; 9; 6]), ...
%!                                  struct('xrows', 3, 'yrows', 2, 'keep', [1 3], 'remove', 2, 'value', 9), scaling([0; 4], [10; 8])};
%! net.outputs{2}.processFcns = {'removeconstantrows', 'mapminmax'};
%! net.outputs{2}.processParams = {{}, {-1, 1}};
%! net.outputs{2}.processSettings = {struct('xrows', 2, 'yrows', 1, 'keep', 2, 'remove', 1, 'value', 42), scaling(100, 300)};
%! [net.outputs{2}.size, net.outputs{2}.range] = deal(2, [42 42; 100 300]);
%! agree(net, [X(1, :); 9 9 9 9 9; X(2, :)], [42 42 42 42 42; by_hand(X)]);

%!test # what cannot run is named, and the file's other variables load
%! warning('off', 'shallownet:lacking', 'local');
%! for change = {{'layers', {1}, 'transferFcn'}, 'elliot2sig'; {'inputWeights', {1}, 'weightFcn'}, 'convwf'; {'inputs', {1}, 'processFcns'}, {'mine'}}'
%!   net = subsasgn(fitting(), substruct('.', change{1}{1}, '{}', {1}, '.', change{1}{3}), change{2});
%!   [loaded, said] = saved(net, X);
%!   name = cellstr(change{2}){1};
%!   assert({loaded.other, loaded.net.b{2}, any(strfind(said, name))}, {5, 0.3, true});
%!   fail('loaded.net(X)', name);
%!   fail('train(loaded.net, X, X(1, :))', name);
%! end

%!test # a trainer that the package lacks matters only to training
%! net = saved(setfield(fitting(), 'trainFcn', 'trainbfgc'), X).net;
%! assert(net(X), by_hand(X), 1e-9);
%! fail('train(net, X, X(1, :))', 'trainbfgc');

%!test # a NARX network: y(t) = tanh(u(t-1) + y(t-1) / 2), on scales that change nothing
%! net = fitting();
%! [net.inputConnect, net.inputWeights, net.layers{1}] = deal([1 1; 0 0], {weights(1), weights(1); [], []}, layer(1, 'tansig'));
%! [net.IW, net.LW, net.b] = deal({1, 0.5; [], []}, {[], []; 1, []}, {0; 0});
%! net.inputs = {port([-1 1]); port([-1 1], 'feedbackOutput', 2)};
%! net.outputs{2} = port([-1 1], 'feedbackInput', 2, 'feedbackDelay', 0, 'feedbackMode', 'open');
%! [loaded, said] = saved(rmfield(net, 'revert'), [0.1 0.2 0.3; 0.4 NaN NaN]);
%! expected = [tanh(0.3), tanh(0.2 + tanh(0.3) / 2)];
%! [closed, Xi, Ai] = closeloop(loaded.net, {0.1; 0.4}, {});
%! assert(cell2mat(closed({0.2, 0.3}, Xi, Ai)), expected, 1e-12);
%! assert(str2double(regexp(said, '^[0-9.]+(?=,)', 'match', 'lineanchors')), [0, expected], 1e-12);

%!test # the command opens what this package saves, too
%! file = [tempname() '.mat'];
%! guard = onCleanup(@() unlink(file));
%! net = saved(fitting(), X).net;
%! save('-v7', file, 'net', 'X');
%! [~, said] = system(sprintf('"$SHALLOWNET" predict %s %s 2>/dev/null', file, file));
%! assert(str2double(regexp(said, '^[0-9.]+(?=,)', 'match', 'lineanchors')), by_hand(X), 1e-9);

%!test # every kind of network loads, runs and trains on as it would have
%! warning('off', 'shallownet:untrained', 'local');
%! [P, T] = deal([X; 1 NaN 2 NaN 5], [1 0 0 1 1; 0 1 1 0 0]);
%! [U, Y] = deal(con2seq(X), con2seq(T));
%! for each = {newp(X, T), X, T; newlin(X, T, 0:1), U, Y; newcf(P, T, 3), P, T; patternnet(3), X, T; cascadeforwardnet(2), X, T
%!             newsom(X, [2 3]), X, []; configure(lvqnet(4), X, T), X, T; newc(X, 3), X, []; newelm(X, T, 3), U, Y
%!             closeloop(configure(narxnet(1, 1, 2), [U; Y], Y)), U, Y; configure(narnet(1:2, 2), Y, Y), Y, Y}'
%!   [net, inputs, targets] = each{:};
%!   net.trainParam.epochs = 3;
%!   loaded = saved(as_matlab_has(net), X).net;
%!   [~] = rng(1);
%!   expected = sim(train(net, inputs, targets), inputs);
%!   [~] = rng(1);
%!   assert({net.name, sim(train(loaded, inputs, targets), inputs)}, {net.name, expected}, 1e-9);
%! end
%! for net = {newpnn(X, T), newgrnn(X, T), newrbe(X, T)}
%!   assert(saved(as_matlab_has(net{1}), X).net(X), net{1}(X), 1e-12);
%! end
%! hopfield = newhop([1 -1; -1 1]);
%! assert(sim(saved(as_matlab_has(hopfield), X).net, 1, [], [0.3; -0.1]), sim(hopfield, 1, [], [0.3; -0.1]));
