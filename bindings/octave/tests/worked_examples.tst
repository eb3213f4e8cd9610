% Figures printed in the toolbox's guide, Hagan's Neural Network Design, and a course on perceptrons.

%!shared P, T
%! P = [2 1 -2 -1; 2 -2 2 1];
%! T = [0 1 0 1];

%!test # the perceptron rule, one epoch and then to the end
%! net = newp([-2 2; -2 2], 1);
%! [done, tr] = train(net, P, T);
%! net.trainParam.epochs = 1;
%! net = train(net, P, T);
%! assert([net.IW{1}, net.b{1}; done.IW{1}, done.b{1}], [-3 -1 0; -2 -3 1]);
%! assert({tr.perf, tr.epoch, tr.stop}, {[0.5 0.5 0], 0:2, 'Performance goal met.'});

%!test # a linear layer to a goal
%! net = newlin([-2 2; -2 2], 1);
%! net.trainParam.goal = 0.1;
%! [net, tr] = train(net, P, T);
%! assert([tr.num_epochs, tr.perf(end)], [64, 0.0999066], 1e-7);
%! assert([net.IW{1}, net.b{1}, net(P)], [-0.0615 -0.2194 0.5899 0.0282 0.9672 0.2741 0.4320], 5e-5);

%!test # adapt learns from each cell, but once from a matrix
%! X = {[1; 2] [2; 1] [2; 3] [3; 1]};
%! [net, Y, E] = adapt(newlin([-1 1; -1 1], 1, 0, 0.1), X, {4 5 7 7});
%! assert([Y{:}; E{:}], [0 2 6 5.8; 4 3 1 1.2], 1e-12);
%! assert([net.IW{1}, net.b{1}], [1.56 1.52 0.92], 1e-12);
%! net = newlin([-1 1; -1 1], 1, 0, 0.01);
%! net.trainParam.epochs = 1;
%! for learnt = {adapt(net, [X{:}], [4 5 7 7]), train(net, [X{:}], [4 5 7 7])}
%!   assert([learnt{1}.IW{1}, learnt{1}.b{1}], [0.49 0.41 0.23], 1e-12);
%! end

%!test # delays
%! net = newlin([-1 1], 1, [0 1], 0.1);
%! net.biasConnect = 0;
%! [~, Y, ~, Pf] = adapt(net, {2 3 4}, {3 5 7}, {1});
%! assert([Y{:}, Pf{:}], [0 2.4 7.98 4], 1e-12);
%! net.inputWeights{1, 1}.learnParam.lr = 0.02;
%! net.trainParam.epochs = 1;
%! assert(train(net, {2 3 4}, {3 5 6}, {1}).IW{1}, [0.9 0.62], 1e-12);

%!test # the greatest stable rate
%! X = [1 2 3; 4 5 6];
%! assert(maxlinlr(X, 'bias'), 0.0107179, 1e-7);
%! net = newlin([0 10; 0 10], 1, 0, X);
%! net.trainParam.epochs = 500;
%! assert(sim(train(net, X, [0.5 1 -1]), [1; 4]), 0.8971, 5e-5);

%!test # least squares
%! net = newlind([1 2 3], [2 4.1 5.9]);
%! assert([net.IW{1}, net.b{1}, net([1 2 3])], [1.95 0.1 2.05 4 5.95], 1e-12);
%! X = {1 2 1 3 3 2};
%! Y = sim(newlind(X, {5 6.1 4 6 6.9 8}, {1 3}), X, {1 3});
%! assert([Y{:}], [4.9824 6.0851 4.0189 6.0054 6.8959 8.0122], 5e-5);

%!test # one step of backpropagation
%! net = newff([-2 2], [2 1], {'logsig', 'purelin'}, 'traingd');
%! net.IW{1, 1} = [-0.27; -0.41];
%! net.LW{2, 1} = [0.09 -0.17];
%! net.b = {[-0.48; -0.13]; 0.48};
%! assert(net(1), 0.446, 5e-4);
%! net.trainParam.lr = 0.1;
%! net.trainParam.epochs = 1;
%! net = train(net, 1, 1 + sin(pi / 4));
%! assert(getwb(net)', [-0.475 -0.140 -0.265 -0.420 0.732 0.171 -0.0772], 5e-4);

%!test # scaling
%! [Y, PS] = mapminmax([1 2 4]);
%! assert([Y; mapminmax('apply', [5 2 3], PS)], [-3 -1 3; 5 -1 1] / 3, 1e-12);

%!test # Hopfield designs
%! net = newhop([1 -1; -1 1]);
%! assert([net.LW{1}, net.b{1}], [0.6925 -0.4694 0; -0.4694 0.6925 0], 5e-5);
%! stable = [-1 1; -1 -1; 1 1];
%! net = newhop(stable);
%! assert([net.LW{1}, net.b{1}], [diag([1.1618 0.2231 0.2231]), [0; -0.8546; 0.8546]], 5e-5);
%! assert(sim(net, 2, [], stable), stable);
%! for steps = {{1 5}, {5}, cell(0, 5)}
%!   [Y, ~, Af] = sim(net, steps{1}, {}, {[-0.9; -0.8; 0.7]});
%!   assert({size(Y), Y{end}, Af}, {[1 5], stable(:, 1), {stable(:, 1)}});
%! end

%!test # the course's first example
%! net = newp([-0.5 0.5; -0.5 1], 1);
%! net.IW{1} = [-0.8161 0.3078];
%! net.b{1} = -0.1680;
%! for each = {'trainc', [-2.1161 -0.1922], [1 2 0]; 'trainb', [-2.6161 -0.6922], [1 2 2 1 0]}'
%!   net.trainFcn = each{1};
%!   [done, tr] = train(net, [-0.5 -0.5 0.3 0; -0.5 0.5 -0.5 1], [1 1 0 0]);
%!   assert([done.IW{1}, done.b{1}, tr.perf, done([-0.5; 0])], [each{2}, -0.168, each{3} / 4, 1], 1e-12);
%! end

%!test # the course's outlier
%! X = [-0.5 -0.5 0.3 -0.1 -80; -0.5 0.5 -0.5 1 100];
%! for each = {'learnp', 'trainc', [64 -89 22.5 -33]; 'learnp', 'trainb', [65 -89.5 23 -32]
%!             'learnpn', 'trainc', [4 -1.5593 -0.1979 0]; 'learnpn', 'trainb', [3 -1.5593 -0.1979 0]}'
%!   net = newp(minmax(X), 1, 'hardlim', each{1});
%!   net.trainFcn = each{2};
%!   [net, tr] = train(net, X, [1 1 0 0 1]);
%!   assert([tr.num_epochs, net.IW{1}, net.b{1}], each{3}, 5e-5);
%! end

%!test # XOR from OR and AND
%! net = newff([0 1; 0 1], [2 1], {'hardlim', 'hardlim'});
%! net = setwb(net, [-0.5 -1.5 1 1 1 1 0 1 -1]);
%! assert(net([0 0 1 1; 0 1 0 1]), [1 1 1 1]);
%! net.b{2} = -0.5;
%! assert(net([0 0 1 1; 0 1 0 1]), [0 1 1 0]);

%!test # OR with targets of -1 and 1
%! net = newp([0 1; 0 1], 1, 'hardlims');
%! net.IW{1} = [0.2 -0.3];
%! net.b{1} = 0.1;
%! net = train(net, [0 0 1 1; 0 1 0 1], [-1 1 1 1]);
%! assert([net.IW{1}, net.b{1}], [2.2 3.7 -1.9], 1e-12);

%!warning <learnp has no learning rate, so learnParam.lr is ignored>
%! net = newp([0 1; 0 1], 1);
%! net.inputWeights{1, 1}.learnParam.lr = 0.5;
%! train(net, [0 0 1 1; 0 1 0 1], [0 0 0 1]);

%!test # one step of backpropagation through 2-2-2 logistic units
%! net = newff([0 1; 0 1], [2 2], {'logsig', 'logsig'}, 'traingd');
%! net.IW{1} = [0.15 0.20; 0.25 0.30];
%! net.LW{2, 1} = [0.40 0.45; 0.50 0.55];
%! net.b = {[0.35; 0.35]; [0.60; 0.60]};
%! net.trainParam.lr = 0.5;
%! net.trainParam.epochs = 1;
%! net = train(net, [0.05; 0.10], [0.01; 0.99]);
%! assert([net.LW{2, 1}(1), net.IW{1}(1)], [0.358916 0.149781], 5e-7);
