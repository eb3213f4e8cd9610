% Calls that scripts repeat, for which the package keeps what it has worked out.

%!test # a sample at a time follows the Widrow-Hoff rule, through changes of rate, weights and size of step
%! rng(1);
%! [P, T] = deal(rands(2, 12), rands(1, 12));
%! net = newlin([-1 1; -1 1], 1, 0, 0.1);
%! [W, b, rate] = deal([0 0], 0, 0.1);
%! for k = {1, 2, 3, 4, 5, 6, 7:8, 9:10, 11, 12}
%!   if k{1}(1) == 3
%!     net.inputWeights{1}.learnParam.lr = net.biases{1}.learnParam.lr = rate = 0.3;
%!   elseif k{1}(1) == 5
%!     net.IW{1} = W = [1 2];
%!   end
%!   e = T(k{1}) - W * P(:, k{1}) - b;
%!   [W, b] = deal(W + rate * e * P(:, k{1})', b + rate * sum(e));
%!   [net, ~, E] = adapt(net, P(:, k{1}), T(k{1}));
%!   assert({net.IW{1}, net.b{1}, E}, {W, b, e}, 1e-14);
%! end

%!test # an unknown target or input teaches nothing, and does not spoil the next call
%! net = adapt(newlin([0 1], 1, 0, 0.5), 1, 1);
%! [net, y] = adapt(adapt(net, 1, NaN), NaN, 1);
%! assert({getwb(net), y}, {[0.5; 0.5], NaN});
%! assert(getwb(adapt(net, 1, 3)), [1.5; 1.5]);

%!test # step by step with the delay states passed on is the whole sequence at once
%! rng(2);
%! [P, T] = deal(con2seq(rands(1, 6)), con2seq(5 + rands(1, 6)));
%! for each = {newlin([-1 1], 1, 0:2, 0.1), newfftd(P, T, 0:2, 3, {}, 'trainlm', 'learngd')}
%!   [net, Pf] = deal(each{1}, {});
%!   [whole, Y] = adapt(net, P, T);
%!   for k = 1:6
%!     [net, y, ~, Pf] = adapt(net, P(k), T(k), Pf);
%!     assert(y, Y(k), 1e-12);
%!   end
%!   assert(getwb(net), getwb(whole), 1e-12);
%! end

%!test # edited scaling takes effect at once
%! net = configure(fitnet([]), [0 10], [0 100]);
%! [net.IW{1}, net.b{1}] = deal(1, 0);
%! assert(net(5), 50, 1e-12);
%! net.inputs{1}.processSettings{end}.xmax = 20;
%! assert(net(5), 25, 1e-12);
%! net.outputs{1}.processFcns = {};
%! assert(net(5), -0.5, 1e-12);

%!test # a network that has adapted survives save and load
%! net = adapt(newlin([0 1], 1, 0, 0.5), 1, 1);
%! file = tempname();
%! unwind_protect
%!   for format = {'-text', '-v7'}
%!     save(format{1}, file, 'net');
%!     assert(getwb(adapt(load(file).net, 1, 3)), [1.5; 1.5]);
%!   end
%! unwind_protect_cleanup
%!   delete(file);
%! end_unwind_protect

%!function nets = looped()
%!  rng(3);
%!  [X, T] = deal(rands(2, 9), 3 + rands(1, 9));
%!  standard = unbiased = fitnet(3);
%!  standard.inputs{1}.processFcns = standard.outputs{2}.processFcns = {'removeconstantrows', 'mapstd'};
%!  unbiased.biasConnect(1) = false;
%!  unbiased.inputs{1}.processFcns = {'processpca'};
%!  nets = {fitnet([3 1]), cascadeforwardnet(2), standard, unbiased, linearlayer([0 2]), timedelaynet(1:2, 2), layrecnet(1:2, 2)};
%!  nets = cellfun(@(net) configure(net, X, T), nets, 'UniformOutput', false);
%!  nets(end + (1:4)) = {newp(minmax(X), 1), configure(fitnet(2), [X(1, :); ones(1, 9)], T), ...
%!                       configure(patternnet(2), X, T > 3), closeloop(configure(narxnet(0:1, 1:3, 2), {X; T}, {T}))};
%!endfunction

%!function same_as_rebuilt(net, x)
%!  rebuilt = network(net);
%!  assert({net(x), net([x, x])}, {rebuilt(x), rebuilt([x, x])});
%!endfunction

%!test # single steps give just what other calls do; asking for every result takes the long way
%! for each = looped()
%!   for wrap = {@(x) x, @(x) {x}}
%!     [net, slow, Pi, Ai] = deal(each{1}, each{1}, [], []);
%!     for k = 1:7
%!       [x, t] = deal(wrap{1}(rands(2, 1) + merge(k == 7, [NaN; 0], 0)), wrap{1}(rand()));
%!       [short, long] = deal(cell(1, 3), cell(1, 6));
%!       [short{:}] = net(x, Pi, Ai);
%!       [long{1:4}] = sim(slow, x, Pi, Ai);
%!       assert(short, long(1:3));
%!       [net, short{1:4}] = adapt(net, x, t, Pi, Ai);
%!       [slow, long{1:5}] = adapt(slow, x, t, Pi, Ai);
%!       assert({short, net.IW, net.LW, net.b}, {long(1:4), slow.IW, slow.LW, slow.b});
%!       [Pi, Ai] = short{3:4};
%!     end
%!   end
%! end

%!test # each way of changing a network changes its answers
%! rng(4);
%! [X, T, x] = deal(rands(2, 9), rands(1, 9), [0.3; -0.2]);
%! changes = {'net.IW{1}(1) += 1', 'net.lw{2, 1} = [1 2]', 'net.b = {[1; 2]; 3}', 'net = setwb(net, 2 * getwb(net))', ...
%!            'net = init(net)', 'net = revert(net)', 'net = configure(net, 2 * X, T)', 'net = train(net, X, T)', ...
%!            'net = adapt(net, x, 1)', 'net = adapt(net, X, T)', 'net.layers{1}.transferFcn = ''logsig''', ...
%!            'net.layers{1}.size = 3', 'net.layers{1}.netInputFcn = ''netprod''', 'net.biasConnect(2) = 0', ...
%!            'net.inputWeights{1}.delays = 1', 'net.inputWeights{1}.weightFcn = ''negdist''', 'net = adddelay(net)', ...
%!            'net.input.processFcns = {}', 'net.outputs{2}.processSettings{end}.xmax = 9', 'net.outputConnect(1) = 1', ...
%!            'net = initnw(net, 1)'};
%! for start = {fitnet(2), cascadeforwardnet(2)}
%!   start = configure(start{1}, X, T);
%!   [start.trainParam.epochs, start.divideFcn] = deal(2, '');
%!   start = adapt(adapt(adapt(start, x, 1), x, 1), x, 1);
%!   for change = changes
%!     net = start;
%!     eval([change{1} ';']);
%!     assert(~isequal(net(x), start(x)), change{1});
%!     same_as_rebuilt(net, x);
%!     if isempty(regexp(change{1}, 'negdist|netprod')) && net.numOutputs == 1
%!       assert(getwb(adapt(net, x, 1)), getwb(adapt(network(net), x, 1)));
%!     end
%!   end
%! end

%!test # weights that stop being finite, and become so again
%! net = newlin([0 1], 1);
%! net.b{1} = Inf;
%! assert({net(1), sim(setwb(net, [1 2]), 1)}, {NaN, 3});

%!test # one sample of any real type, and options in place of states
%! net = setwb(newlin([0 1; 0 1], 1, 0:1), 1:5);
%! for x = {[1; 0], [true; false], single([1; 0]), int8([1; 0]), sparse([1; 0])}
%!   assert({net(x{1}), net(x), net([0; 0], x{1}), net([1; 0], 'useParallel', 'no')}, {3, {3}, 5, 3});
%! end

%!error <Pi must hold 2 earlier steps> sim(newlin([0 1], 1, 0:2), 1, 1)
%!error <Ai must hold 1 earlier steps> sim(newelm([0 1], [2 1]), 1, [], 1)
%!error <real numbers> sim(newlin([0 1], 1), {'a'})
%!error <the target has 2 rows> adapt(adapt(adapt(newlin([0 1], 1), 1, 1), 1, 1), 1, [1; 2])

%!test # networks that have stepped are saved whole, within a cell array too, and without their samples
%! nets = looped();
%! for k = repmat(1:numel(nets), 1, 3)
%!   nets{k} = adapt(nets{k}, [0.123456; 0.234567], 0.654321);
%! end
%! [file, next] = deal(tempname(), 1);
%! answers = @(nets) cellfun(@(net) {net([1; 2]), getwb(adapt(net, [1; 2], 1))}, nets, 'UniformOutput', false);
%! unwind_protect
%!   for format = {'-v7', '-v6', '-binary', '-text'}
%!     save(format{1}, file, 'nets', 'next');
%!     assert(answers(load(file).nets), answers(nets));
%!   end
%!   assert(isempty(regexp(fileread(file), '0\.12345[56]|0\.23456[67]|0\.65432[01]', 'once')));
%! unwind_protect_cleanup
%!   delete(file);
%! end_unwind_protect
