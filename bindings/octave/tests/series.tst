% Networks that skip layers, take several inputs, or remember, against loops written out here.

%!function [X, T] = plant(count)
%!  [u, y] = deal(sin(0.7 * (1:count)) + cos(1.9 * (1:count)), zeros(1, count));
%!  for t = 3:count
%!    y(t) = 0.6 * y(t - 1) - 0.2 * y(t - 2) + tanh(u(t - 1));
%!  end
%!  [X, T] = deal(con2seq(u), con2seq(10 + y));
%!endfunction

%!test # a cascade's layers see all that comes before them
%! rng(1);
%! P = rand(2, 30);
%! net = newcf(minmax(P), [3 2 1], {'tansig', 'logsig', 'purelin'});
%! first = tansig(net.IW{1} * P + net.b{1});
%! second = logsig(net.IW{2} * P + net.LW{2, 1} * first + net.b{2});
%! assert(net(P), net.IW{3} * P + net.LW{3, 1} * first + net.LW{3, 2} * second + net.b{3}, 1e-12);
%! assert(sim(train(setfield(cascadeforwardnet(3), 'divideFcn', ''), P, prod(P)), P), prod(P), 0.02);

%!test # an Elman layer sees its own last outputs, and carries them from call to call
%! rng(1);
%! [net, P] = deal(newelm([0 1], [3 1], {'tansig', 'purelin'}), rand(1, 6));
%! [state, expected] = deal(zeros(3, 1), []);
%! for p = P
%!   state = tansig(net.IW{1} * p + net.LW{1, 1} * state + net.b{1});
%!   expected(end + 1) = net.LW{2, 1} * state + net.b{2};
%! end
%! [early, ~, Af] = net(con2seq(P(1:2)));
%! assert(cell2mat([early, net(con2seq(P(3:end)), {}, Af)]), expected, 1e-12);
%! assert(net.trainFcn, 'traingdx');

%!test # a step of descent follows the gradient through time, in the targets' units
%! [X, T] = plant(12);
%! T{7} = NaN;
%! for each = {layrecnet(1:2, 2), {X, T}; narxnet(0:1, 1:2, 2, 'closed'), {X, {}, T}; distdelaynet({0:1, 0:2}, 2), {X, T}}'
%!   rng(1);
%!   [Xs, Xi, Ai, Ts] = preparets(each{1}, each{2}{:});
%!   net = configure(each{1}, Xs, Ts);
%!   [net.trainFcn, net.divideFcn] = deal('traingd', '');
%!   net.trainParam.epochs = 1;
%!   [w, slopes] = deal(getwb(net));
%!   score = @(w) perform(net, Ts, sim(setwb(net, w), Xs, Xi, Ai));
%!   for k = 1:numel(w)
%!     nudge = 1e-6 * ((1:numel(w))' == k);
%!     slopes(k) = (score(w + nudge) - score(w - nudge)) / 2e-6;
%!   end
%!   assert(getwb(train(net, Xs, Ts, Xi, Ai)), w - 0.01 * slopes, 1e-7);
%! end

%!test # NARX: open, closed, open again, and a step ahead
%! rng(1);
%! [X, T] = plant(120);
%! net = narxnet(1:2, 1:2, 4);
%! net.inputs{2}.processFcns = {'mapstd'};
%! [Xs, Xi, Ai, Ts] = preparets(net, X, {}, T);
%! assert({Xs, Xi, Ts}, {[X(3:end); T(3:end)], [X(1:2); T(1:2)], T(3:end)});
%! [net, tr] = train(net, Xs, Ts, Xi, Ai);
%! Y = net(Xs, Xi, Ai);
%! assert(perform(net, gmultiply(Ts, tr.testMask), Y), tr.best_tperf, -1e-6);
%! assert(tr.best_tperf < 1e-4 && isequal(net.outputs{2}.processFcns, {'mapstd'}));
%!
%! fed = T(1:2);
%! for t = 3:20
%!   fed(t) = net([X(t); {0}], [X(t - 2:t - 1); fed(t - 2:t - 1)]);
%! end
%! [closed, Xic, Aic] = closeloop(net, Xi, Ai);
%! assert(closed(X(3:20), Xic, Aic), fed(3:end), 1e-9);
%! assert(nthargout(2:3, @preparets, closed, X, {}, T), {Xic, Aic}, 1e-12);
%! [opened, Xio] = openloop(closed, Xic, Aic);
%! assert({opened(Xs, Xio), Xio}, {Y, Xi}, 1e-9);
%!
%! early = removedelay(net);
%! [Xe, Xie, ~, Te] = preparets(early, X, {}, T);
%! assert({early(Xe, Xie)(1:end - 1), Te}, {Y, [Ts, {NaN}]}, 1e-9);

%!test # a closed NAR network carries a wave on with no input
%! rng(1);
%! net = narnet(1:2, 3);
%! [Xs, Xi, Ai, Ts] = preparets(net, {}, {}, tonndata(sin(1:100)', false, false));
%! net = train(net, Xs, Ts, Xi, Ai);
%! [~, Xf, Af] = net(Xs, Xi, Ai);
%! [closed, Xi, Ai] = closeloop(net, Xf, Af);
%! assert(fromnndata(closed(cell(0, 5), Xi, Ai), true, false), sin(101:105)', 0.01);

%!test # several inputs and outputs, with a gap
%! rng(1);
%! net = network(2, 2, [1; 1], [1 0; 0 1], [0 0; 1 0], [1 1]);
%! net.trainFcn = 'trainlm';
%! X = {rand(2, 20); rand(1, 20)};
%! T = {[1 2] * X{1}; [3 6] * X{1} - X{2}};
%! X{2}(4) = T{2}(4) = NaN;
%! net = train(net, X, T);
%! assert({net(X), net(cell2mat(X)), net.LW{2, 1}}, {T, cell2mat(T), 3}, 1e-6);

%!test # weights that must not learn stay as they are
%! rng(1);
%! for name = {'trainlm', 'trainbr', 'trainscg', 'traingdx'}
%!   net = newff([0 1], [4 1], {'tansig', 'purelin'}, name{1});
%!   [net.inputWeights{1}.learn, net.trainParam.epochs] = deal(false, 50);
%!   [after, tr] = train(net, 0:0.05:1, sin(0:0.15:3));
%!   assert(isequal(after.IW, net.IW) && tr.perf(end) < tr.perf(1) / 5, name{1});
%! end

%!test # each weight learns at its own rate, under adapt and under trainb
%! rng(1);
%! net = newff([0 1], [2 1], {'tansig', 'purelin'}, 'trainb', 'learngd');
%! net.trainParam.epochs = 1;
%! change = @(net, learn) getwb(learn(net, [0.2 0.9], [1 -1])) - getwb(net);
%! usual = change(net, @adapt);
%! [net.layerWeights{2, 1}.learnParam.lr, net.biases{1}.learn] = deal(0.05, false);
%! assert([change(net, @adapt), change(net, @train)], usual .* [0 0 1 1 1 5 5]' * [1 1], 1e-14);
%! assert(usual(5), 0.01 * sum([1 -1] - net([0.2 0.9])), 1e-14);

%!test # the older constructors, in both forms, wire what their delays say
%! [P, T] = deal({0 1 1 0 -1 -1 0 1}, {0 1 2 2 1 0 1 2});
%! wired = @(net) [net.numInputs, net.numInputDelays, net.numLayerDelays, net.numWeightElements];
%! assert([wired(newlrn(P, T, 3)); wired(newlrn([0 1], [3 1]))], repmat([1 0 1, 3 + 9 + 3 + 4], 2, 1));
%! assert([wired(newdtdnn(P, T, 3, {0:1, 0:2})); wired(newdtdnn([0 1], [3 1], {0:1, 0:2}))], repmat([1 1 2, 9 + 10], 2, 1));
%! assert([wired(newnarxsp(P, T, 0:1, 1:3, 3)); wired(newnarxsp({[0 1], [0 2]}, 0:1, 1:3, [3 1]))], repmat([2 3 0, 18 + 4], 2, 1));
%! assert([wired(newnarx(P, T, 0:1, 1:3, 3)); wired(newnarx([0 1], 0:1, 1:3, [3 1]))], repmat([1 1 3, 18 + 4], 2, 1));

%!test # newnarxsp learns a recursion, which sp2narx then runs on its own outputs
%! rng(1);
%! u = rands(1, 80);
%! y = filter([0 1], [1 -0.5], u);
%! [U, Y] = deal(con2seq(u), con2seq(y));
%! for net = {newnarxsp(U, Y, 1, 1, 3), newnarxsp({minmax(u), minmax(y)}, 1, 1, [3 1], {'tansig', 'purelin'})}
%!   [closed, Xi, Ai] = closeloop(train(net{1}, [U(2:end); Y(2:end)], Y(2:end), [U(1); Y(1)]), [U(1); Y(1)]);
%!   assert(cell2mat(closed(U(2:end), Xi, Ai)), y(2:end), 0.02);
%!   assert(sp2narx(net{1}).numInputs, 1);
%! end

%!test # measuring, cutting and joining sequences
%! X = {[1 2; 3 4], [5 6; 7 8], [9 10; 11 12]};
%! assert({numelements([X; getelements(X, 2)]), numsamples(X), numtimesteps(X), numsignals(X), numtimesteps(eye(2))}, {[2; 1], 2, 3, 1, 1});
%! assert({getsamples(X, 2){3}, getelements(X, 1){2}, gettimesteps(X, 2), getsignals({1; 2}, 2)}, {[10; 12], [5 6], X(2), {2}});
%! assert({catelements({1 2}, {3 4}), cattimesteps({1}, 2), catsignals({1}, {2})}, {{[1; 3], [2; 4]}, {1 2}, {1; 2}});
%! assert({catsamples({1 2}, {3}, 'pad'), catsamples({1}, {2 3}, 'pad', 0), catsamples(1, 2)}, {{[1 3], [2 NaN]}, {[1 2], [0 3]}, [1 2]});
%! assert({nndata([1; 2], 1, 2, 7), size(nndata(2, 3, 4){4}), gnegate({1}), gsqrt({4})}, {{7 7; [7; 7] [7; 7]}, [2 3], {-1}, {2}});

%!test # correlations, worked out by hand
%! assert(nncorr([1 2 3], [0 1 2], 3), [0 2 5 8 3 0 0]);
%! assert([nncorr([1 2], [1 2], 1, 'biased'); nncorr([1 2], [1 2], 1, 'unbiased'); nncorr([1 2], [1 2], 1, 'coeff')], ...
%!        [1 2.5 1; 2 2.5 2; 0.4 1 0.4], 1e-15);
%! assert(nncorr({[1; 0], [2; NaN]}, {1, 1}, 0), {3; 0});
%! assert(nncorr({[1 3], [2 4]}, {[1 1], [1 1]}, 0), {5});

%!assert(closeloop(closeloop(narnet())).numInputs, 0)
