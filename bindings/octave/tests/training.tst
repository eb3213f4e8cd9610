% Trainers against steps worked out here, and the rules for stopping, dividing and weighing.

%!function net = small(trainFcn)
%!  rand('state', 1);
%!  net = fitnet(3, trainFcn);
%!  net.divideFcn = '';
%!  [X, T] = curves();
%!  net = configure(net, X, T);
%!endfunction

%!function [X, T] = curves()
%!  X = mod(7 * (1:30), 30) / 7.5;
%!  T = [5 * sin(X); 0.3 * X .^ 2 + 7];
%!endfunction

%!function J = jacobian(f, w)
%!  nudge = @(k) 1e-6 * ((1:numel(w))' == k);
%!  J = cell2mat(arrayfun(@(k) vec(f(w + nudge(k)) - f(w - nudge(k))) / 2e-6, 1:numel(w), 'UniformOutput', false));
%!endfunction

%!test # every trainer lowers the error, by a path of its own
%! [X, T] = curves();
%! ends = [];
%! for name = {'traingd', 'traingdm', 'traingda', 'traingdx', 'trainrp', 'trainscg', 'traincgf', 'traincgp', ...
%!             'traincgb', 'trainoss', 'trainbfg', 'trainlm', 'trainbr', 'trainc', 'trainr'}
%!   net = small(name{1});
%!   net.trainParam.epochs = 200;
%!   [net, tr] = train(net, X, T);
%!   assert(tr.perf(end) < tr.perf(1) / 20, name{1});
%!   assert(perform(net, T, net(X)), tr.perf(end), -1e-3);
%!   assert(cellfun(@(state) numel(tr.(state)), tr.states) == tr.num_epochs + 1);
%!   ends(end + 1) = tr.perf(end);
%! end
%! assert(numel(unique(ends)), numel(ends));

%!test # a step of descent follows the gradient of perform, whatever that measures
%! [X, T] = curves();
%! T([3 8 10]) = NaN;
%! EW = 1 + mod(1:30, 3);
%! for each = {'mse', 'regularization', 0; 'sse', 'regularization', 0.2; 'mae', 'normalization', 'percent'
%!             'sae', 'normalization', 'none'; 'msereg', 'ratio', 0.5; 'mse', 'normalization', 'standard'}'
%!   net = small('traingd');
%!   net.performFcn = each{1};
%!   net.performParam.(each{2}) = each{3};
%!   net.trainParam.epochs = 1;
%!   net.trainParam.lr = 1e-4;
%!   score = @(w) perform(setwb(net, w), T, sim(setwb(net, w), X), EW);
%!   slopes = jacobian(score, getwb(net))';
%!   [after, tr] = train(net, X, T, {}, {}, EW);
%!   assert(getwb(after), getwb(net) - 1e-4 * slopes, 1e-8);
%!   assert([tr.perf, tr.gradient(1)], [score(getwb(net)), score(getwb(after)), norm(slopes)], -1e-6);
%! end

%!test # a step of trainlm, in the targets' units and without the unknown ones
%! [X, T] = curves();
%! T([3 8]) = NaN;
%! net = small('trainlm');
%! net.trainParam.epochs = 1;
%! net.trainParam.mu = 50;
%! errors = @(w) (T - sim(setwb(net, w), X))(~isnan(T));
%! [w, J] = deal(getwb(net), jacobian(errors, getwb(net)));
%! [after, tr] = train(net, X, T);
%! assert(getwb(after), w - (J' * J / rows(J) + 50 * eye(numel(w))) \ (J' * errors(w) / rows(J)), 1e-5);
%! assert(tr.mu, [50 5], 1e-12);

%!test # trainbr finds a curve with more weights than samples, and does not shrink them all away
%! X = -1:0.05:1;
%! for seed = 1:10
%!   rng(seed);
%!   net = newff([-1 1], [20 1], {'tansig', 'purelin'}, 'trainbr');
%!   net.trainParam.epochs = 200;
%!   net = train(net, X, sin(2 * pi * X) + 0.1 * randn(size(X)));
%!   assert(mse(net(X) - sin(2 * pi * X)) < 0.02);
%! end

%!test # reasons to stop
%! [X, T] = curves();
%! for each = {'epochs', 2, 'Maximum epoch reached.'; 'goal', 0.5, 'Performance goal met.'
%!             'time', 0, 'Maximum time elapsed.'; 'min_grad', 1e9, 'Minimum gradient reached.'
%!             'mu_max', 1e-4, 'Maximum MU reached.'}'
%!   net = small('trainlm');
%!   net.trainParam.(each{1}) = each{2};
%!   assert(nthargout(2, @train, net, X, T).stop, each{3});
%! end

%!test # validation keeps the best weights, and the record says which rows were which
%! rng(3);
%! X = rand(2, 100);
%! T = X(1, :) + randn(1, 100);
%! net = fitnet(12);
%! net.performFcn = 'sse';
%! [net, tr] = train(net, X, T);
%! assert({tr.stop, tr.num_epochs - tr.best_epoch, tr.val_fail(end)}, {'Validation stop.', 6, 6});
%! sets = {tr.trainInd, tr.valInd, tr.testInd};
%! assert({cellfun('numel', sets), sort([sets{:}])}, {[70 15 15], 1:100});
%! found = cellfun(@(set) sumsq(T(set) - net(X(:, set))), sets);
%! assert([tr.best_perf, tr.best_vperf, tr.best_tperf], found, -1e-9);
%! assert(perform(net, T .* tr.testMask{1}, net(X)), tr.best_tperf, -1e-9);

%!test # the older structs of validation and test samples
%! [X, T] = curves();
%! [net, tr] = train(small('trainscg'), X, T, [], [], struct('P', 1.1, 'T', [0; 0]), struct('P', 2.1, 'T', [1; 1]));
%! assert([tr.best_vperf, tr.best_tperf], [mse(net(1.1)), mse(1 - net(2.1))], -1e-9);

%!test # a seed repeats a run
%! [X, T] = curves();
%! for seed = {@() rand('seed', 4), @() rng(4)}
%!   found = [];
%!   for again = [true true false]
%!     if again
%!       seed{1}();
%!     end
%!     found(:, end + 1) = getwb(train(fitnet(2), X, T));
%!   end
%!   assert([isequal(found(:, 1), found(:, 2)), isequal(found(:, 1), found(:, 3))], [true false]);
%! end

%!test # classes, as several rows or as one
%! rng(1);
%! X = [randn(2, 40), randn(2, 40) + [6; 0], randn(2, 40) + [0; 6]];
%! T = ind2vec(repelem(1:3, 40));
%! for each = {patternnet(4), T; patternnet(4), T(1, :); newpr(X, T, 4), T; newff(X, T, 4, {'tansig', 'logsig'}, 'trainscg'), T}'
%!   # Squared error behind a squashing output has local minima, so take the best of three starts.
%!   [nets, records] = arrayfun(@(~) train(init(each{1}), X, each{2}), 1:3, 'UniformOutput', false);
%!   [wrong, best] = min(cellfun(@(net) confusion(each{2}, net(X)), nets));
%!   [net, tr] = deal(nets{best}, records{best});
%!   assert(wrong < 0.05);
%!   assert(tr.best_vperf, perform(net, each{2}(:, tr.valInd), net(X(:, tr.valInd))), -1e-6);
%! end

%!test # unknown inputs
%! rng(1);
%! X = rand(2, 60);
%! T = sum(X);
%! X(1, 1:5) = NaN;
%! fixing = train(newff(X, T, 3), X, T);
%! plain = train(fitnet(3), X, T);
%! assert({size(fixing.IW{1}), any(isnan(fixing(X))), find(isnan(plain(X)))}, {[3 3], false, 1:5});
%! assert(plain(X(:, 6:end)), T(6:end), 0.01);
%! assert(newlind([1 2 3 4], [2 NaN 6 8; 1 1 NaN 1]).IW{1}, [2; 0], 1e-12);

%!test # progress is printed only when it is asked for
%! net = newff([0 1], [2 1]);
%! net.trainParam.epochs = 3;
%! learn = 'train(net, 0:0.1:1, sin(0:10));';
%! assert(evalc(learn), '');
%! net.trainParam.show = 2;
%! lines = regexp(evalc(learn), 'TRAINLM, Epoch (\d)/3, MSE [\d.e-]+/0, Gradient [\d.e-]+/1e-07', 'tokens');
%! assert([lines{:}], {'0', '2', '3'});
%! net.trainParam.showWindow = false;
%! assert(evalc(learn), '');

%!warning <diverged>
%! [net, tr] = train(newlin([0 10], 1, 0, 5), [1 9], [1 2]);
%! assert(tr.perf(3) > tr.perf(2) && strcmp(tr.stop, 'Training diverged.'));

%!warning <hardlim has no slope>
%! rng(1);
%! net = newff([0 1], [4 1], {'hardlim', 'purelin'});
%! [after, tr] = train(net, 0:0.1:1, 0:10);
%! assert(isequal(after.IW, net.IW) && tr.perf(end) < tr.perf(1));

%!test # adapt runs each learnFcn as the function of that name does
%! [X, T] = deal([1 -2 0.5; 3 1 -1], [1 0 1; 0 0 1]);
%! for each = {'learnp', 'hardlim'; 'learnpn', 'hardlims'; 'learnwh', 'logsig'; 'learnh', 'purelin'}'
%!   net = setwb(newp(minmax(X), 2, each{2}, each{1}), [0.1 -0.2 0.3 0.4 -0.5 0.6]);
%!   [after, A, E] = adapt(net, X, T);
%!   change = @(P) feval(each{1}, [], P, [], [], A, T, E, [], [], [], net.biases{1}.learnParam, []);
%!   assert([after.IW{1}, after.b{1}], [net.IW{1} + change(X), net.b{1} + change([1 1 1])], 1e-12);
%! end

%!test # adapt backpropagates through several layers
%! [X, T] = curves();
%! net = small('trainlm');
%! net.adaptParam.passes = 50;
%! [after, ~, E] = adapt(net, con2seq(X), con2seq(T));
%! assert(mse(E) < mse(T - net(X)) / 20);

%!test # an undone step is no validation failure, so a rate that starts far too high can come down
%! rng(1);
%! X = 4 * rand(2, 200);
%! T = 100 * (sin(X(1, :)) + X(2, :) .^ 2 / 2);
%! [~, tr] = train(newff(X, T, [10 8], {}, 'traingdx'), X, T);
%! assert({tr.vperf(1:10), tr.val_fail(1:10), tr.val_fail(end)}, {repmat(tr.vperf(1), 1, 10), zeros(1, 10), 6});
%! assert(tr.lr(10), 0.01 * 0.7 ^ 9, 1e-12);
%! assert(tr.best_vperf < tr.vperf(1) / 5);

%!test # a textbook's run of traingdx stops for validation at epoch 136, with an error of 0.0103
%! for seed = 1:21
%!   rng(seed);
%!   noisy = @(P) struct('P', P, 'T', sin(2 * pi * P) + 0.1 * randn(size(P)));
%!   [training, validation] = deal(noisy(-1:0.05:1), noisy(-0.975:0.05:0.975));
%!   net = newff([-1 1], [5 1], {'tansig', 'purelin'}, 'traingdx');
%!   [net.trainParam.epochs, net.trainParam.max_fail] = deal(500, 5);
%!   [~, tr] = train(net, training.P, training.T, [], [], validation);
%!   ends(seed, :) = [tr.num_epochs, tr.perf(end)];
%! end
%! assert(median(ends), [136 0.0103], -0.15);

%!test # a squashing output starts as Nguyen and Widrow have it, and a linear one within 1 of zero
%! rng(1);
%! net = newff([-1 1; -1 1], [200 10], {'tansig', 'tansig'});
%! assert(norm(net.LW{2, 1}, 'rows'), repmat(2 * 0.7 * 10 ^ (1 / 200), 10, 1), 1e-12);
%! assert(minmax(configure(fitnet(500), 1:9, 1:9).LW{2, 1}), [-1 1], 0.02);

%!test # momentum can trip the validation stop before the network has learnt, and then train warns
%! x = linspace(0, 10, 90);
%! t = 5 + 3 * sin(x);
%! for seed = 1:20
%!   rng(seed);
%!   warned(seed) = any(strfind(evalc("[~, tr] = train(fitnet(10, 'traingdx'), x, t);"), 'little better than'));
%!   shares(seed) = tr.best_perf / var(t(tr.trainInd), 1);
%! end
%! assert(warned, shares > 0.8);
%! assert(any(warned) && nnz(shares < 0.5) > 12);

%!warning <trainbr has shrunk its weights away>
%! rng(1);
%! train(feedforwardnet([10 10], 'trainbr'), rand(4, 30), rand(1, 30) / 10);

%!test # configuring drops the steps that change nothing, but older scripts still find mapminmax
%! net = configure(patternnet(2), [1 2 3; 7 8 9], [1 0 1; 0 1 0]);
%! assert({net.inputs{1}.processFcns, numel(net.outputs{2}.processFcns)}, {{'mapminmax'}, 0});
%! assert(newff([1 2 3], [4 5 6], 2).inputs{1}.processSettings{3}.xmax, 3);
