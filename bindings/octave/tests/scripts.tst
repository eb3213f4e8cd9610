% Ways of calling that scripts use, though the documentation does not show them.

%!shared P, T
%! P = [0 0 1 1; 0 1 0 1];
%! T = [0 1 1 1];

%!test # newff tells its forms apart
%! forms = {{minmax(P), [3 1]}, [3 1], ''; {P, [3; 1], {'logsig' 'LOGSIG'}}, [3 1], ''
%!          {minmax(P), 1, 'purelin', 'traingd'}, 1, ''; {P, T}, 1, 'dividerand'
%!          {P, T + 1, [4 1], {'tansig', 'purelin'}}, [4 1 1], 'dividerand'
%!          {minmax(P), minmax(T), 2, {}, 'trainrp', '', 'sse', {}, {}, ''}, [2 1], ''};
%! for form = forms'
%!   net = train(newff(form{1}{:}), P, T);
%!   assert({cellfun(@(layer) layer.size, net.layers)', net.divideFcn}, form(2:3)');
%! end

%!test # data of any real class, and options that mean nothing here
%! net = train(perceptron, uint8(P), sparse(logical(T)), 'useParallel', 'no');
%! assert(net(single(P)), T);

%!test # a loop of adapt on a perceptron that has no size yet
%! [net, E] = deal(perceptron, 1);
%! assert(net.IW{1}, zeros(0, 0));
%! while sse(E)
%!   [net, ~, E] = adapt(net, P, T);
%! end
%! assert(net(P), T);

%!test # a loop that changes the weights itself
%! net = newp(minmax(P), 1);
%! while mae(T - sim(net, P)) > 0
%!   e = T - sim(net, P);
%!   net.iw{1} += learnp(net.iw{1}, P, [], [], [], [], e, [], [], [], [], []);
%!   net.b{1} = net.b{1} + learnp([], ones(1, 4), [], [], [], [], e);
%! end
%! assert(hardlim(net.iw{1} * P, net.b{1}), T);

%!test # several layers at once, one processing function, and a network within a struct
%! rng(1);
%! net = feedforwardnet([2 2]);
%! net.layers{:}.transferFcn = 'logsig';
%! s.net = net;
%! s.net.inputs{1}.processFcns{2} = 'mapstd';
%! s.net.divideFcn = 'dividetrain';
%! s.net = train(s.net, P, T);
%! assert({s.net.layers{3}.transferFcn, s.net.inputs{1}.processSettings{2}.xmean}, {'logsig', [0.5; 0.5]});
%! assert(s.net(P), T, 0.01);

%!test # the outputs by hand, from the scaling that the network holds
%! net = configure(fitnet(3), 5 * P, 10 * T + 3);
%! hidden = tansig(net.IW{1} * mapminmax('apply', P, net.inputs{1}.processSettings{end}) + net.b{1});
%! assert(mapminmax('reverse', net.LW{2} * hidden + net.b{2}, net.outputs{2}.processSettings{end}), net(P), 1e-12);

%!test # older names and forms
%! net = newlin(minmax(P), 1, 0, 0.1);
%! net.trainFcn = 'trainwb';
%! [net, ~, Y, E] = train(net, P, T);
%! assert({Y, mse(E, net)}, {[1 3 3 5] / 4, 1 / 16}, 1e-5);
%! net.performParam.ratio = 0.25;
%! assert(msereg(E, net), 0.25 / 16 + 0.75 * meansq([0.25 0.5 0.5]), 1e-5);
%! assert(trainlm(net, P, T).trainFcn, 'trainlm');
%! assert(removerows(P, 'ind', 1), P(2, :));

%!test # a filter that carries its history from call to call
%! X = con2seq(sin(1:40));
%! net = linearlayer(1:2, 0.2);
%! [Xs, Xi, Ai, Ts] = preparets(net, X, X);
%! whole = adapt(net, Xs, Ts, Xi, Ai);
%! for k = 1:numel(Xs)
%!   [net, ~, ~, Xi] = adapt(net, Xs(k), Ts(k), Xi);
%! end
%! assert(getwb(net), getwb(whole));

%!test # functions and methods called with a dot
%! [scaled, PS] = mapminmax([1 2 5]);
%! assert({mapminmax.apply(3, PS), mapminmax.reverse(scaled, PS), logsig.apply(0)}, {0, [1 2 5], 0.5});
%! net = perceptron();
%! net = net.train(P, T);
%! assert({net.sim(P), getwb(net.init)}, {T, zeros(3, 1)});

%!test # mapminmax's settings are found first, as in recent releases, and last, as in older ones
%! settings = configure(fitnet(2), 4 * P, T).inputs{1}.processSettings;
%! assert({settings{1}.gain, settings{end}.gain, mapminmax('apply', 4 * P, settings{1})}, {[0.5; 0.5], [0.5; 0.5], 2 * P - 1});

%!test # arguments by name, a parameter in the wrong place, and a second configuration
%! net = patternnet(2, 'trainFcn', 'trainrp', 'hiddenSizes', [3 2]);
%! net.performParam.lr = 0.5;
%! net = train(unconfigure(train(net, P, T)), [P; P], [T; 1 - T]);
%! assert({net.trainFcn, cellfun('size', net.b, 1)', columns(net.IW{1})}, {'trainrp', [3 2 2], 4});

%!test # a patternnet takes classes that are not 0 and 1
%! rng(1);
%! net = patternnet(3);
%! net.divideFcn = '';
%! assert(round([sim(train(net, P, 2 * T - 1), P); sim(train(net, P, T + 1), P)]), [2 * T - 1; T + 1]);

%!test # a rate of 0 moves nothing, and a momentum of 1 repeats the first step
%! net = newff(minmax(P), [2 1], {}, 'traingdm');
%! [net.trainParam.mc, net.trainParam.epochs] = deal(1);
%! step = getwb(train(net, P, T)) - getwb(net);
%! net.trainParam.epochs = 3;
%! assert(getwb(train(net, P, T)), getwb(net) + 3 * step, 1e-9);
%! net.trainParam.lr = 0;
%! assert(getwb(train(net, P, T)), getwb(net), 1e-9);

%!test # msne is the mean squared error of targets scaled to [-1, 1]
%! net = newlin([0 1], 2);
%! net.performFcn = 'msne';
%! assert(perform(net, [0 10; 0 2], [5 10; 0 3]), 0.5, 1e-15);

%!warning <cross-entropy needs logsig or softmax outputs, so mse replaces>
%! net = patternnet(2);
%! net.layers{2}.transferFcn = 'tansig';
%! assert(train(net, P, T).performFcn, 'mse');

%!warning <lacks the window that nnstart opens> nnstart

%!test # empty hidden sizes make a linear model
%! assert(cellfun(@(make) make([]).numLayers, {@fitnet, @feedforwardnet, @patternnet, @(none) narnet(1:2, none)}), [1 1 1 1]);
%! net = fitnet([]);
%! net.divideFcn = '';
%! assert(sim(train(net, 1:3, [2 4.1 5.9]), 1:3), [2.05 4 5.95], 1e-6);

%!test # revert undoes training, and starts afresh if the shapes have changed
%! net = newff(minmax(P), [2 1]);
%! assert(getwb(revert(train(net, P, T))), getwb(net));
%! net.biasConnect(1) = 0;
%! assert(numel(getwb(revert(net))), 7);
%! assert([isconfigured(net), isconfigured(fitnet())], [true false]);

%!test # a transfer function names the function of its slope
%! slope = @(name, N) feval(feval(name, 'deriv'), N, feval(name, N));
%! for name = {'tansig', 'logsig', 'purelin', 'poslin', 'satlin', 'satlins', 'radbas', 'tribas', 'hardlim', 'hardlims'}
%!   N = [-1.5 -0.3 0.4 2];
%!   assert(slope(name{1}, N), (feval(name{1}, N + 1e-6) - feval(name{1}, N - 1e-6)) / 2e-6, 1e-6);
%! end
%! assert(compet('deriv'), '');
